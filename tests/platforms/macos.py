"""macOS, which can only be type-checked from here."""

from rig import cargo, output, run_checks

TRIPLE = "aarch64-apple-darwin"


def the_library_and_its_examples_type_check_with_every_feature() -> None:
    cargo("check", "--locked", "--quiet", "--target", TRIPLE, "--all-features", "--lib", "--bins", "--examples")


output("rustup", "target", "add", TRIPLE)
run_checks([the_library_and_its_examples_type_check_with_every_feature])
