#pragma once

#include <nlohmann/json_fwd.hpp>

#include "trace/trace_frame.h"

// These convert one parsed line of a trace to its struct. Both throw FieldError.
namespace barehand::trace {

Header header_from(const nlohmann::json& line);
Frame frame_from(const nlohmann::json& line);

}  // namespace barehand::trace
