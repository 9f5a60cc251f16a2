- id: irupgrade-check
  name: irupgrade check
  description: Fail on MLIR that the target LLVM would reject or misread.
  entry: irupgrade check
  language: python
  files: \.mlir(bc)?$
  require_serial: true # it uses every core by itself
- id: irupgrade-up
  name: irupgrade up
  description: Upgrade MLIR in place to the target LLVM.
  entry: irupgrade up --in-place
  language: python
  files: \.mlir(bc)?$
  require_serial: true
