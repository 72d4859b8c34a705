#pragma once

#include <ostream>

#include "trace/trace_frame.h"

// Each call writes one whole line. The caller checks the stream.
namespace barehand::trace {

void write(std::ostream& out, const Header& header);
/// Leaves out optional keys that hold their default.
void write(std::ostream& out, const Frame& frame);

}  // namespace barehand::trace
