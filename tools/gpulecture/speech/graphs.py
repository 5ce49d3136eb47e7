"""Opens an ONNX graph so that it gives its inner tensors too, such as each phoneme's length."""

from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import onnxruntime

if TYPE_CHECKING:
    from onnx import ModelProto, NodeProto


def read_graph(file: Path) -> "ModelProto":
    """Loads onnx's message classes alone: importing the whole package would slow every edit."""
    package = find_spec("onnx")
    assert package and package.origin
    spec = spec_from_file_location("onnx.onnx_ml_pb2", Path(package.origin).with_name("onnx_ml_pb2.py"))
    assert spec and spec.loader
    messages = module_from_spec(spec)
    spec.loader.exec_module(messages)
    model: ModelProto = messages.ModelProto.FromString(file.read_bytes())
    return model


def _reads(node: "NodeProto") -> list[str]:
    """A branch or a loop also reads tensors from inside its body."""
    inner = [name for each in node.attribute for child in each.g.node for name in _reads(child)]
    return [*node.input, *inner]


def session_for(model: "ModelProto", inputs: list[str], outputs: list[str]) -> onnxruntime.InferenceSession:
    """The part of `model` that makes `outputs` from `inputs`, and from any of its own inputs."""
    needed, nodes = set(outputs), []
    for node in reversed(model.graph.node):
        if needed.intersection(node.output).difference(inputs):
            needed.update(_reads(node))
            nodes.append(node)
    part = type(model)(ir_version=model.ir_version, opset_import=model.opset_import)
    part.graph.node.extend(reversed(nodes))
    for name in inputs:
        part.graph.input.add(name=name).type.tensor_type.elem_type = 1  # 32-bit float
    part.graph.input.extend(each for each in model.graph.input if each.name in needed)
    part.graph.initializer.extend(each for each in model.graph.initializer if each.name in needed)
    for name in outputs:
        part.graph.output.add(name=name)

    with TemporaryDirectory() as scratch:
        file = Path(scratch) / "part.onnx"
        file.write_bytes(part.SerializeToString())
        del part
        return _session(file, arena=bool(inputs))


def session_with(original: Path, operator: str) -> onnxruntime.InferenceSession:
    """The whole graph, which also gives the result of its one use of `operator`."""
    model = read_graph(original)
    (name,) = [node.output[0] for node in model.graph.node if node.op_type == operator]
    model = type(model)()
    model.graph.output.add(name=name)
    with TemporaryDirectory() as scratch:
        file = copyfile(original, Path(scratch) / "whole.onnx")
        with file.open("ab") as copy:  # Protocol buffers that follow each other are merged.
            copy.write(model.SerializeToString())
        return _session(file, arena=False)


def _session(file: Path, *, arena: bool) -> onnxruntime.InferenceSession:
    """From a file: given bytes, the session would keep them."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = arena  # An arena never shrinks, which suits only a bounded window.
    options.enable_mem_pattern = False
    # Optimising the graph doubles the time to load it, and it runs no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
