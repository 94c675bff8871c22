#pragma once

namespace grader::sandbox::warden {

/// Lets the calling process read only `site.readable`, and write only in `site.scratch`.
void restrict_files(bool on_terminal);

}  // namespace grader::sandbox::warden
