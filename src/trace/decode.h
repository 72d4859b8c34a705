#pragma once

#include <nlohmann/json_fwd.hpp>

#include "trace/trace_frame.h"

// From JSON to a trace's structs. Both throw FieldError.
namespace barehand::trace {

Header header_from(const nlohmann::json& line);
Frame frame_from(const nlohmann::json& line);

}  // namespace barehand::trace
