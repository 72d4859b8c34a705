#pragma once

#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "trace/frame.h"

// From JSON to a trace's structs.
namespace barehand::trace {

/// Names the key and what was expected of it; the caller knows the file and the line.
struct FieldError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

Header header_from(const nlohmann::json& line);
Frame frame_from(const nlohmann::json& line);

/// The parser's reason for refusing some text, without its error number, its position or the text itself.
std::string syntax_problem(const std::exception& refusal);

}  // namespace barehand::trace
