"""Lists the packages and builds the solver's kernels. The rest of the build is in pyproject.toml and builder/."""

from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

from builder.kernels import KERNELS, extension_name, translate
from builder.toolchain import compile_extension


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        self.translations = {extension_name(kernel): translate(kernel) for kernel in KERNELS}
        self.parallel = True
        super().build_extensions()

    def build_extension(self, extension: Extension) -> None:
        compile_extension(self.translations[extension.name], Path(self.get_ext_fullpath(extension.name)))


setup(
    cmdclass={"build_ext": BuildKernels},
    ext_modules=[Extension(extension_name(kernel), []) for kernel in KERNELS],
    # The last two lie beside `app` in a checkout, so no search finds them; pyproject.toml says where they are.
    packages=[*find_packages(include=["app*", "klondike_client*", "klondike_engine*"]), "app.static", "app.migrations"],
)
