// Ops of MLIR's test dialect as LLVM 22 declares them. Debian's mlir-opt has that dialect, but not its .td files.
include "mlir/IR/OpBase.td"

def TheDialect : Dialect { let name = "test"; }

def Defaults : Op<TheDialect, "with_default_valued_properties"> {
  let arguments = (ins DefaultValuedAttr<I32Attr, "0">:$a, DefaultValuedProp<StringProp, "\"\"">:$b,
                       DefaultValuedProp<I32Prop, "-1">:$c, UnitProp:$unit);
  let assemblyFormat = "($a^) : (`na`)? ($b^)? ($c^)? ($unit^)? attr-dict";
}

def Arrays : Op<TheDialect, "with_array_properties"> {
  let arguments = (ins ArrayProp<I64Prop>:$ints, ArrayProp<StringProp>:$strings,
                       ArrayProp<ArrayProp<I32Prop>>:$nested, OptionalProp<ArrayProp<I32Prop>>:$opt,
                       ArrayProp<OptionalProp<I64Prop>>:$explicitOptions, ArrayProp<UnitProp>:$explicitUnits,
                       DefaultValuedProp<ArrayProp<I64Prop>, "::llvm::ArrayRef<int64_t>{}">:$hasDefault);
  let assemblyFormat = [{
    `ints` `=` $ints `strings` `=` $strings `nested` `=` $nested `opt` `=` $opt
    `explicitOptions` `=` $explicitOptions `explicitUnits` `=` $explicitUnits ($hasDefault^ `thats_has_default`)?
    attr-dict
  }];
}

def Plain : Op<TheDialect, "with_properties"> {
  let arguments = (ins I64Prop:$a, StrAttr:$b, StringProp:$c, BoolProp:$flag, IntArrayProp<I64Prop>:$array,
                       IntArrayProp<I32Prop>:$array32);
  let assemblyFormat = [{
    `a` `=` $a `,` `b` `=` $b `,` `c` `=` $c `,` `flag` `=` $flag `,` `array` `=` $array `,` `array32` `=` $array32
    attr-dict
  }];
}

def OwnEncoding : Op<TheDialect, "with_nice_properties"> {
  let arguments = (ins Property<"MyProperty">:$prop);
}
