"""Write the op shapes of the hypothetical 2.0. A real dialect would use `irupgrade schema extract` on its .td files."""

import json
from importlib.resources import files
from pathlib import Path

RELEASE = 22
OUTPUT = Path(__file__).with_name("hypothetical_tosa_2") / "tosa-2.0.json"


def schema_text():
    schema = json.loads(files("irupgrade.schemas").joinpath("tosa.json").read_text(encoding="utf-8"))
    schema["releases"] = schema["releases_with_properties"] = [RELEASE]
    for section in ("enums", "attributes", "types", "ops"):
        schema[section] = [{**each, "releases": [RELEASE]} for each in schema[section] if RELEASE in each["releases"]]
    ops = {each["name"]: each for each in schema["ops"]}

    ops["tosa.conv2d"]["name"] = "tosa.convolution2d"
    clamp = ops["tosa.clamp"]
    kept = [each for each in clamp["attributes"] if each["name"] not in ("min_val", "max_val")]
    clamp["attributes"] = [{"name": "bounds", "constraint": "ArrayAttr"}, *kept]

    return json.dumps(schema, separators=(",", ":")).replace('{"name":"tosa.', '\n{"name":"tosa.') + "\n"


if __name__ == "__main__":
    OUTPUT.write_text(schema_text(), encoding="utf-8")
