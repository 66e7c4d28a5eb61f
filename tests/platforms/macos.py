"""Apple's systems, which can only be type-checked from here."""

import os

from rig import ROOT, cargo, output, run_checks


def type_check(triple: str, *options: str) -> None:
    output("rustup", "target", "add", triple)
    # The crate psm assembles a file, which nothing here can do for Apple's systems, and which a type check never reads.
    os.environ.update({f"CC_{triple}": "true", f"AR_{triple}": "true"})
    # Given no SDK and no version, its build script would ask Xcode for them.
    os.environ.update({"SDKROOT": str(ROOT), "IPHONEOS_DEPLOYMENT_TARGET": "13.0"})
    cargo("check", "--locked", "--quiet", "--target", triple, *options)


def the_library_and_its_examples_type_check_for_macos_with_every_feature() -> None:
    type_check("aarch64-apple-darwin", "--all-features", "--lib", "--bins", "--examples")


def the_winit_bridge_type_checks_for_ios_which_arboard_lacks() -> None:
    type_check("aarch64-apple-ios", "--no-default-features", "--features", "winit")


run_checks([
    the_library_and_its_examples_type_check_for_macos_with_every_feature,
    the_winit_bridge_type_checks_for_ios_which_arboard_lacks,
])
