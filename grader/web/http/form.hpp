#pragma once

#include <httplib.h>

#include "grader/web/http/message.hpp"

namespace grader::web {

/// Reads a multipart form into `into`; its files go straight to disk. Throws InputError for one
/// that is cut short or past a limit.
void read_form(const httplib::Request& from, const httplib::ContentReader& reader, Request& into);

}  // namespace grader::web
