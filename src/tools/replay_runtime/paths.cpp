#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {

bool is_path_component(std::string_view text) {
    return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == std::string_view::npos &&
           text.find_first_not_of('.') != std::string_view::npos;
}

XrPath Paths::add(std::string_view text) {
    if (const auto found = paths_.find(text); found != paths_.end()) {
        return found->second;
    }
    require(text.starts_with('/') && text.size() < XR_MAX_PATH_LENGTH, XR_ERROR_PATH_FORMAT_INVALID);
    for (std::size_t slash = 0; slash != std::string_view::npos;) {
        const std::size_t start = slash + 1;
        slash = text.find('/', start);
        require(is_path_component(text.substr(start, slash - start)), XR_ERROR_PATH_FORMAT_INVALID);
    }
    texts_.emplace_back(text);
    return paths_[texts_.back()] = texts_.size();
}

const std::string& Paths::text(XrPath path) const {
    require(path != XR_NULL_PATH && path <= texts_.size(), XR_ERROR_PATH_INVALID);
    return texts_[static_cast<std::size_t>(path - 1)];
}

Slot Paths::slot_of(XrPath path) const {
    const std::string_view user = text(path);
    for (const Side side : kSides) {
        if (user == kHandPaths[side]) {
            return static_cast<Slot>(side);
        }
    }
    if (user == "/user/eyes_ext") {
        return kEyesSlot;
    }
    require(user == "/user/head" || user == "/user/gamepad" || user == "/user/treadmill",
            XR_ERROR_PATH_UNSUPPORTED);
    return kDevicelessSlot;
}

XrResult xrStringToPath(XrInstance handle, const char* text, XrPath* path) {
    checked(path) = instance_of(handle).paths.add(&checked(text));
    return XR_SUCCESS;
}

XrResult xrPathToString(XrInstance handle, XrPath path, std::uint32_t capacity, std::uint32_t* count,
                        char* buffer) {
    const std::string& text = instance_of(handle).paths.text(path);
    return enumerate(std::span(text.c_str(), text.size() + 1), capacity, count, buffer);
}

}  // namespace barehand::replay
