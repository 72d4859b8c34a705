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

// Argument checks and OpenXR idioms that the entry points share.
namespace barehand::replay {

/// Thrown to return this result from the current entry point.
struct ResultError {
    XrResult result;
};

inline void require(bool holds, XrResult otherwise = XR_ERROR_VALIDATION_FAILURE) {
    if (!holds) {
        throw ResultError{otherwise};
    }
}

/// Dereferences an argument, or fails the call if it is null.
template <typename T>
T& checked(T* pointer) {
    require(pointer != nullptr);
    return *pointer;
}

template <typename T>
T& checked(T* pointer, XrStructureType type) {
    require(checked(pointer).type == type);
    return *pointer;
}

template <typename T>
std::span<T> checked_span(T* first, std::uint32_t count) {
    require(count == 0 || first != nullptr);
    return {first, count};
}

inline Pose checked_pose(const XrPosef& xr_pose) {
    const Pose pose = from_xr(xr_pose);
    require(std::abs(pose.orientation.norm() - 1) <= 0.01F && pose.position.allFinite(),
            XR_ERROR_POSE_INVALID);
    return {pose.orientation.normalized(), pose.position};
}

template <std::size_t Size>
std::string_view checked_text(const char (&text)[Size]) {
    require(std::find(text, text + Size, '\0') != text + Size);
    return text;
}

template <std::size_t Size>
void put_text(char (&buffer)[Size], std::string_view text) {
    buffer[text.copy(buffer, Size - 1)] = '\0';
}

/// The structure of that type in a `next` chain, or null.
template <typename T>
T* find_in_chain(const void* next, XrStructureType type) {
    const auto* link = static_cast<const XrBaseInStructure*>(next);
    while (link != nullptr && link->type != type) {
        link = link->next;
    }
    return reinterpret_cast<T*>(const_cast<XrBaseInStructure*>(link));
}

/// OpenXR's two-call idiom. Returns the elements to fill, which are none if only the count was asked for.
template <typename T>
std::span<T> two_call_output(std::size_t needed, std::uint32_t capacity, std::uint32_t* count, T* buffer) {
    checked(count) = static_cast<std::uint32_t>(needed);
    require(capacity == 0 || capacity >= needed, XR_ERROR_SIZE_INSUFFICIENT);
    return checked_span(buffer, capacity == 0 ? 0 : *count);
}

template <typename Items, typename T>
XrResult enumerate(const Items& items, std::uint32_t capacity, std::uint32_t* count, T* buffer) {
    const std::span<T> room = two_call_output(std::size(items), capacity, count, buffer);
    std::copy_n(std::begin(items), room.size(), room.begin());
    return XR_SUCCESS;
}

/// A value that no handle of any type has had, so that a stale or mistaken handle is always caught.
std::uint64_t fresh_handle_value();

/// Owns the objects of one handle type. With `reuse`, add() hands out the lowest free value, as a runtime
/// that recycles handles does.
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
