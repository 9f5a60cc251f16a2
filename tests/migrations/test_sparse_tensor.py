"""The steps of the sparse_tensor dialect, judged by what programs print in the old and the new release."""

import re

import pytest

import irupgrade
from tests.builds import bytecode, generic, opt, run, toolchain

LOWERING_14 = [
    *("--sparsification", "--sparse-tensor-conversion", "--linalg-bufferize", "--convert-linalg-to-loops"),
    *("--convert-vector-to-scf", "--convert-scf-to-std", "--func-bufferize", "--arith-bufferize"),
    *("--tensor-bufferize", "--std-bufferize", "--finalizing-bufferize", "--lower-affine", "--convert-vector-to-llvm"),
    *("--convert-memref-to-llvm", "--convert-std-to-llvm", "--reconcile-unrealized-casts"),
]


def printed(release, text, options=""):
    pipeline = "--sparsifier" if release >= 18 else "--sparse-compiler"
    lowered = opt(release, text, *(LOWERING_14 if release == 14 else [pipeline + options]))
    prefix = toolchain(release)
    runner = prefix / "bin" / ("mlir-runner" if release >= 20 else "mlir-cpu-runner")
    library = min((prefix / "lib").glob("libmlir_c_runner_utils.so*"))
    output = run(runner, "--entry-point-result=void", f"--shared-libs={library}", stdin=lowered.encode())
    return [float(number) for number in re.findall(r"[\d.]+", output.decode())]


def upgraded(text, source, target=22):
    return irupgrade.upgrade(text.encode(), to=target, from_=source).to_text()


def program(release, encoding, body):
    constants = "\n".join(f"%c{each} = arith.constant {each} : index" for each in range(5))
    return f"""#e = #sparse_tensor.encoding<{{{encoding}}}>
        {"func" if release == 14 else "func.func"} @main() {{\n{constants}\n{body}\nreturn\n}}"""


def show(buffer, element, count):
    loads = (f"%{buffer}_{each} = memref.load %{buffer}[%c{each}] : memref<?x{element}>" for each in range(count))
    return "".join(f"\n{load}\nvector.print %{buffer}_{each} : {element}" for each, load in enumerate(loads)) + "\n"


def assert_prints(expected, source, text, options=""):
    assert printed(source, text, options) == expected
    assert printed(22, upgraded(text, source), options) == expected


@pytest.mark.parametrize(
    ("source", "keys", "coordinates"),
    [
        (14, ("dimLevelType", "dimOrdering", "indexBitWidth"), "indices %t, %c2"),
        (16, ("dimLevelType", "dimOrdering", "indexBitWidth"), "indices %t {dimension = 2 : index}"),
        (17, ("lvlTypes", "dimToLvl", "crdWidth"), "coordinates %t {level = 2 : index}"),
    ],
)
def test_an_ordering_that_is_not_its_own_inverse_stores_the_same(source, keys, coordinates):
    encoding = '{} = ["dense", "dense", "compressed"], {} = affine_map<(i, j, k) -> (k, i, j)>, {} = 8'.format(*keys)
    body = f"""
        %d = arith.constant dense<[[[0., 1.], [0., 0.], [2., 0.]], [[0., 0.], [3., 0.], [0., 4.]]]> : tensor<2x3x2xf64>
        %t = sparse_tensor.convert %d : tensor<2x3x2xf64> to tensor<2x3x2xf64, #e>
        %v = sparse_tensor.values %t : tensor<2x3x2xf64, #e> to memref<?xf64>
        %j = sparse_tensor.{coordinates} : tensor<2x3x2xf64, #e> to memref<?xi8>
    """
    text = program(source, encoding, body + show("v", "f64", 4) + show("j", "i8", 4))
    assert_prints([2, 3, 1, 4, 2, 1, 0, 2], source, text)
    assert generic(source, irupgrade.downgrade(upgraded(text, source).encode(), source, 22).to_text()).count(
        "(d2, d0, d1)"
    )


@pytest.mark.parametrize("options", ["", "=enable-runtime-library=false"])
def test_an_insertion_by_level_reaches_the_same_element(options):
    encoding = 'lvlTypes = ["dense", "dense", "compressed"], dimToLvl = affine_map<(i, j, k) -> (k, i, j)>'
    body = """
        %x = arith.constant 7.0 : f64
        %empty = bufferization.alloc_tensor() : tensor<4x4x4xf64, #e>
        %full = sparse_tensor.insert %x into %empty[%c1, %c2, %c3] : tensor<4x4x4xf64, #e>
        %t = sparse_tensor.load %full hasInserts : tensor<4x4x4xf64, #e>
        sparse_tensor.foreach in %t : tensor<4x4x4xf64, #e> do {
        ^bb0(%i: index, %j: index, %k: index, %value: f64):
          vector.print %i : index
          vector.print %j : index
          vector.print %k : index
        }
    """
    assert_prints([2, 3, 1], 17, program(17, encoding, body), options)


def test_insertions_in_place_survive_in_a_loop():
    body = """
        %t = sparse_tensor.init [%c4] : tensor<?xf64, #e>
        %cursor = memref.alloca(%c1) : memref<?xindex>
        scf.for %i = %c1 to %c4 step %c2 {
          %x = arith.constant 7.0 : f64
          memref.store %i, %cursor[%c0] : memref<?xindex>
          sparse_tensor.lex_insert %t, %cursor, %x : tensor<?xf64, #e>, memref<?xindex>, f64
        }
        %full = sparse_tensor.load %t hasInserts : tensor<?xf64, #e>
        %j = sparse_tensor.indices %full, %c0 : tensor<?xf64, #e> to memref<?xindex>
    """
    body += show("j", "index", 2) + "sparse_tensor.release %full : tensor<?xf64, #e>"
    text = program(14, 'dimLevelType = ["compressed"]', body)
    assert_prints([1, 3], 14, text)
    with pytest.raises(irupgrade.BlockedError, match="in place"):
        upgraded(text.replace("sparse_tensor.load %t hasInserts", "sparse_tensor.init [%c4]"), 14)


def test_the_coordinates_of_a_list_keep_the_type_that_their_users_expect():
    body = """
        %d = arith.constant dense<[[0., 0., 1.], [0., 2., 0.]]> : tensor<2x3xf64>
        %t = sparse_tensor.convert %d : tensor<2x3xf64> to tensor<2x3xf64, #e>
        %j = sparse_tensor.coordinates %t {level = 1 : index} : tensor<2x3xf64, #e> to memref<?xindex>
    """
    assert_prints([2, 1], 17, program(17, 'lvlTypes = ["compressed-nu", "singleton"]', body + show("j", "index", 2)))


def test_a_sort_by_two_buffers_sorts_both():
    body = ""
    for name, keys in (("x", [2, 1, 2, 0]), ("y", [4, 3, 0, 1])):
        body += f"%{name} = memref.alloc(%c4) : memref<?xindex>\n"
        body += "".join(f"memref.store %c{key}, %{name}[%c{at}] : memref<?xindex>\n" for at, key in enumerate(keys))
    body += "sparse_tensor.sort stable %c3, %x, %y : memref<?xindex>, memref<?xindex>"
    text = program(16, 'dimLevelType = ["dense"]', body + show("x", "index", 4) + show("y", "index", 4))
    assert_prints([1, 2, 2, 0, 3, 0, 4, 1], 16, text, "=enable-runtime-library=false")


def test_integer_values_are_not_taken_for_positions():
    body = """
        %values = arith.constant dense<[7, 8]> : tensor<2xi32>
        %positions = arith.constant dense<[0, 2]> : tensor<2xi32>
        %coordinates = arith.constant dense<[1, 3]> : tensor<2xi32>
        %t = sparse_tensor.pack %values, %positions, %coordinates
            : tensor<2xi32>, tensor<2xi32>, tensor<2xi32> to tensor<4xi32, #e>
        %v = sparse_tensor.values %t : tensor<4xi32, #e> to memref<?xi32>
    """
    text = program(17, 'lvlTypes = ["compressed"], posWidth = 32, crdWidth = 32', body + show("v", "i32", 2))
    assert_prints([7, 8], 17, text, "=enable-runtime-library=false")
    expected = generic(22, upgraded(text, 17))
    assert generic(22, upgraded(generic(17, text), None)) == expected
    assert generic(22, irupgrade.upgrade(bytecode(17, text), to=22).to_bytes()) == expected


def declaration(entries):
    return f"func.func private @f(tensor<8x8xf32, #sparse_tensor.encoding<{{{entries}}}>>)"


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (
            16,
            """dimLevelType = ["compressed", "dense", "dense"],  // rows, in pairs
               dimOrdering = affine_map<(a, b, c) -> (c, a, b)>,
               higherOrdering = affine_map<(i, j) -> (i floordiv 2, i mod 2, j)>""",
            "map = (i, j) -> (j : compressed, i floordiv 2 : dense, i mod 2 : dense)",
        ),
        (
            16,
            'dimLevelType = ["dense", "compressed-no"], pointerBitWidth = 16, slice = [(1, 4, 2), (?, ?, ?)]',
            """map = (i : #sparse_tensor<slice(1, 4, 2)>, j : #sparse_tensor<slice(?, ?, ?)>)
                -> (i : dense, j : compressed(nonordered)), posWidth = 16""",
        ),
        (
            17,
            'lvlTypes = ["compressed-hi-nu", "singleton"], crdWidth = 32 : i32',
            "map = (i, j) -> (i : loose_compressed(nonunique), j : singleton), crdWidth = 32",
        ),
        (
            17,
            'lvlTypes = ["dense", "dense", "compressed"], dimToLvl = affine_map<(i, j)[c] -> (c * 4 * i, i, j)>',
            "map = [c](i, j) -> (c * 4 * i : dense, i : dense, j : compressed)",
        ),
        (17, 'lvlTypes = ["dense", "compressed24"]', "map = (i, j) -> (i : dense, j : structured[2, 4])"),
    ],
)
def test_an_encoding_goes_up_and_comes_back(source, old, new):
    generic(source, declaration(old))
    expected = generic(22, declaration(new))
    assert generic(22, upgraded(declaration(old), None)) == expected
    back = irupgrade.downgrade(declaration(new).encode(), source, 22).to_text()
    assert generic(22, upgraded(generic(source, back), source)) == expected


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ('lvlTypes = ["dense", "singleton"]', "does not follow a compressed one"),
        ('lvlTypes = ["dense", "dense"], dimToLvl = affine_map<(i, j) -> (i + j, j)>', "cannot invert"),
        ('lvlTypes = ["dense", "sorted"]', "not a level type"),
        ('lvlTypes = ["dense", "dense"], dimToLvl = 3', "in place of an affine map"),
    ],
)
def test_an_encoding_with_no_later_form_is_refused(entries, message):
    with pytest.raises(irupgrade.Error, match=message):
        upgraded(declaration(entries), 17)


def test_a_later_level_format_does_not_go_down():
    with pytest.raises(irupgrade.BlockedError, match="`batch`"):
        irupgrade.downgrade(declaration("map = (i, j) -> (i : batch, j : compressed)").encode(), 18, 22)
