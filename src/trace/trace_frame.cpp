#include "trace/trace_frame.h"

namespace barehand::trace {

std::optional<float> Inputs::find(std::string_view path) const {
    for (const Entry& entry : entries_) {
        if (entry.path == path) {
            return entry.value;
        }
    }
    return std::nullopt;
}

void Inputs::set(std::string_view path, float value) {
    for (Entry& entry : entries_) {
        if (entry.path == path) {
            entry.value = value;
            return;
        }
    }
    entries_.push_back({std::string(path), value});
}

bool is_boolean_input(std::string_view path) {
    return path.ends_with("/click") || path.ends_with("/touch") || path.ends_with("/proximity");
}

}  // namespace barehand::trace
