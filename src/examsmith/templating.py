"""The one jinja2 set-up that every template shares."""

import contextlib
import importlib
import operator
from collections.abc import MutableMapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Context

from examsmith import __version__

TEMPLATES = Path(importlib.import_module("examsmith.templates").__path__[0])


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling a template costs more than drawing fifty variants. A full disk only loses the saving."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        # Jinja encodes the path as UTF-8, which fails for an accent under an ASCII locale.
        return super().get_cache_key(name, ascii(filename))

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with contextlib.suppress(OSError):
            super().dump_bytecode(bucket)


def _cache(options: dict[str, Any]) -> jinja2.BytecodeCache | None:
    # Options are compiled in, so each set of them has its own entries.
    flags = "-".join(name for name, value in sorted(options.items()) if value)
    with contextlib.suppress(OSError, RuntimeError):
        return _CompiledTemplates(pattern=f"examsmith-{__version__}-{flags}-%s.cache")
    return None


class _Context(Context):
    # Jinja would inspect each callee twice, to see if it asks for the context. None of ours does.
    call: Any = operator.call


class Compiler(CodeGenerator):
    """Leaves out what Jinja sets up for features that a call or a block does not use."""

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        frame = frame.copy()
        frame.loop_frame = frame.block_frame = False
        super().visit_Call(node, frame, forward_caller=forward_caller)

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        node = macro_ref.node
        takes_any = macro_ref.accesses_caller or macro_ref.accesses_kwargs or macro_ref.accesses_varargs
        if isinstance(node, nodes.CallBlock) and not (node.args or takes_any or frame.eval_ctx.autoescape):
            self.write("macro")
        else:
            super().macro_def(macro_ref, frame)

    def visit_Block(self, node: nodes.Block, frame: Frame) -> None:
        if node.body or node.required or frame.toplevel:
            super().visit_Block(node, frame)
            return
        # An empty block matters only where another template fills it.
        self.writeline(f"if len(context.blocks[{node.name!r}]) > 1:")
        self.indent()
        super().visit_Block(node, frame)
        self.outdent()


class _Template(jinja2.Template):
    def render(self, *arguments: Any, **names: Any) -> str:
        context = self.new_context(dict(*arguments, **names))
        try:
            return "".join(self.root_render_func(context))
        except Exception:
            self.environment.handle_exception()
        finally:
            # Its macros refer back to it, so all that it was shown would wait for the cycle collector.
            context.vars.clear()


class _Environment(jinja2.Environment):
    code_generator_class, context_class, template_class = Compiler, _Context, _Template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which is slow to copy, and each rendering and import copies it.
        return {**self.globals, **d} if d else self.globals


def environment(folders: Sequence[Path], **options: Any) -> jinja2.Environment:
    """Templates from the first folder that has them, with delimiters that LaTeX does not use."""
    return _Environment(
        loader=jinja2.FileSystemLoader(folders),
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
        bytecode_cache=_cache(options),
        auto_reload=options.pop("auto_reload", False),
        **options,
    )
