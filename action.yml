name: irupgrade check
description: Find the MLIR files that an LLVM revision would reject or misread.
inputs:
  paths:
    description: Files, folders or globs, one a line.
    default: .
  to:
    description: The consumer's LLVM. Several, one a line, or a window give a matrix. By default the settings' target.
    default: ""
  from:
    description: The LLVM that wrote the files. Detected when left out.
    default: ""
  allow-upgradable:
    description: If "true", fail only on files that are blocked or unreadable.
    default: "false"
  strict:
    description: If "true", fail on files that cannot be checked too. By default as in the settings.
    default: ""
  lit:
    description: If "true", check the CHECK, RUN and expected-* lines of lit tests too. By default as in the settings.
    default: ""
  verify:
    description: The consumer's *-opt, to confirm each verdict.
    default: ""
  format:
    description: text, json, junit, github or sarif.
    default: github
  output:
    description: A file for the report. By default it goes to the log.
    default: ""
  working-directory:
    description: Where to run, and so to look for settings.
    default: .
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
    - name: Install irupgrade
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv --clear "$RUNNER_TEMP/irupgrade"
        "$PYTHON" -m pip --python "$RUNNER_TEMP/irupgrade" install --quiet "$GITHUB_ACTION_PATH"
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs come through the environment, so that the shell never reads them as code.
      env:
        FILES: ${{ inputs.paths }}
        TO: ${{ inputs.to }}
        FROM: ${{ inputs.from }}
        ALLOW_UPGRADABLE: ${{ inputs.allow-upgradable }}
        STRICT: ${{ inputs.strict }}
        LIT: ${{ inputs.lit }}
        VERIFY: ${{ inputs.verify }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      run: |
        PATH="$RUNNER_TEMP/irupgrade/bin:$RUNNER_TEMP/irupgrade/Scripts:$PATH"
        arguments=("--format=$FORMAT")
        while read -r line; do if [ -n "$line" ]; then arguments+=("--to=$line"); fi; done <<< "$TO"
        if [ -n "$FROM" ]; then arguments+=("--from=$FROM"); fi
        if [ -n "$VERIFY" ]; then arguments+=("--verify=$VERIFY"); fi
        if [ "$ALLOW_UPGRADABLE" = true ]; then arguments+=(--allow-upgradable); fi
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        if [ "$STRICT" = false ]; then arguments+=(--no-strict); fi
        if [ "$LIT" = true ]; then arguments+=(--lit); fi
        if [ "$LIT" = false ]; then arguments+=(--no-lit); fi
        arguments+=(--)
        while read -r line; do if [ -n "$line" ]; then arguments+=("$line"); fi; done <<< "$FILES"
        if [ -n "$OUTPUT" ]; then exec > "$OUTPUT"; fi
        irupgrade check "${arguments[@]}"
