//! Limits on the size of an input. Each lies well above real use; `docs/limits.md` lists them.
