#pragma once

#include <openxr/openxr.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string_view>

#include "tools/replay_runtime/convert.h"

// The checks and idioms that every entry point needs.
namespace barehand::replay {

/// Leaves the entry point with this result.
struct Refusal {
    XrResult result;
};

inline void require(bool holds, XrResult otherwise = XR_ERROR_VALIDATION_FAILURE) {
    if (!holds) {
        throw Refusal{otherwise};
    }
}

template <typename T>
T& given(T* pointer) {
    require(pointer != nullptr);
    return *pointer;
}

template <typename T>
T& given(T* pointer, XrStructureType type) {
    require(given(pointer).type == type);
    return *pointer;
}

template <typename T>
std::span<T> given_list(T* first, std::uint32_t count) {
    require(count == 0 || first != nullptr);
    return {first, count};
}

inline Pose given_pose(const XrPosef& given_xr) {
    const Pose pose = from_xr(given_xr);
    require(std::abs(pose.orientation.norm() - 1) <= 0.01F && pose.position.allFinite(),
            XR_ERROR_POSE_INVALID);
    return {pose.orientation.normalized(), pose.position};
}

template <std::size_t Size>
std::string_view given_text(const char (&text)[Size]) {
    require(std::find(text, text + Size, '\0') != text + Size);
    return text;
}

template <std::size_t Size>
void put_text(char (&buffer)[Size], std::string_view text) {
    buffer[text.copy(buffer, Size - 1)] = '\0';
}

template <typename T>
T* chained(const void* next, XrStructureType type) {
    const auto* link = static_cast<const XrBaseInStructure*>(next);
    while (link != nullptr && link->type != type) {
        link = link->next;
    }
    return reinterpret_cast<T*>(const_cast<XrBaseInStructure*>(link));
}

/// The two-call idiom. Returns the elements to fill, which are none when only the count was asked for.
template <typename T>
std::span<T> room_for(std::size_t needed, std::uint32_t capacity, std::uint32_t* count, T* buffer) {
    given(count) = static_cast<std::uint32_t>(needed);
    require(capacity == 0 || capacity >= needed, XR_ERROR_SIZE_INSUFFICIENT);
    return given_list(buffer, capacity == 0 ? 0 : *count);
}

template <typename Items, typename T>
XrResult enumerate(const Items& items, std::uint32_t capacity, std::uint32_t* count, T* buffer) {
    const std::span<T> room = room_for(std::size(items), capacity, count, buffer);
    std::copy_n(std::begin(items), room.size(), room.begin());
    return XR_SUCCESS;
}

/// A value that no handle of any type has had, so that a stale or mistaken handle is always caught.
std::uint64_t fresh_handle_value();

template <typename Handle, typename Object>
class Handles {
public:
    using Map = std::map<std::uint64_t, std::shared_ptr<Object>>;

    Handle add(Object object, bool reuse) {
        std::uint64_t value = reuse ? 1 : fresh_handle_value();
        while (objects_.contains(value)) {
            ++value;
        }
        objects_[value] = std::make_shared<Object>(std::move(object));
        return std::bit_cast<Handle>(value);
    }
    [[nodiscard]] const std::shared_ptr<Object>& share(Handle handle) const {
        const auto found = objects_.find(std::bit_cast<std::uint64_t>(handle));
        require(found != objects_.end(), XR_ERROR_HANDLE_INVALID);
        return found->second;
    }
    Object& operator[](Handle handle) const { return *share(handle); }
    void remove(Handle handle) {
        require(objects_.erase(std::bit_cast<std::uint64_t>(handle)) == 1, XR_ERROR_HANDLE_INVALID);
    }
    Map& all() { return objects_; }

private:
    Map objects_;
};

}  // namespace barehand::replay
