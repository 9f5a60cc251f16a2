"""Runs under the Python that has some bindings, and prints as JSON what irupgrade did with them."""

import json
import site
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

name, model, text, *site_folders = sys.argv[1:]
ir = import_module(name)
for folder in site_folders:
    site.addsitedir(folder)
irupgrade = import_module("irupgrade")


def generic(module):
    assert isinstance(module, ir.Module)
    assert module.operation.verify()
    return module.operation.get_asm(print_generic_op_form=True, large_elements_limit=8)


def error_of(function, *arguments):
    try:
        function(*arguments)
    except irupgrade.Error as error:
        return f"{type(error).__name__}: {error}"
    return "no error"


context = ir.Context()
with ThreadPoolExecutor(4) as pool:
    loaded = list(pool.map(lambda each: irupgrade.load(model, each), [context, context, ir.Context(), ir.Context()]))
module = irupgrade.load(text.encode(), context, from_=16)
function = module.body.operations[0]
undominated = b"""func.func @f() -> i32 {
  %0 = "arith.addi"(%1, %1) : (i32, i32) -> i32
  %1 = "arith.constant"() {value = 1 : i32} : () -> i32
  return %0 : i32
}"""
answers = {
    "models": [generic(each) for each in loaded],
    "is_in_context": loaded[0].context is context,
    "text": generic(module),
    "reloaded": generic(irupgrade.load(module, ir.Context())),
    "function": generic(irupgrade.load(function, context)),
    "inner_op": error_of(irupgrade.upgrade, function.regions[0].blocks[0].operations[0]),
    "invalid": error_of(irupgrade.load, undominated, context),
    "no_context": error_of(irupgrade.load, model, module),
}
try:
    answers["upgraded"] = [irupgrade.upgrade(each, to=22).to_text("generic") for each in (module, module.operation)]
except irupgrade.BlockedError as error:
    answers["upgraded"] = str(error)
json.dump(answers, sys.stdout)
