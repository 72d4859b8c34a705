#pragma once

#include <cstdint>
#include <memory>
#include <type_traits>

// Which instance and session each of the app's handles belongs to. The app may not destroy a handle while it
// is in use, so the pointers stay valid for the length of a call.
namespace barehand::layer {

class Instance;
class Session;

/// On 32-bit systems all handles are one type, and any runtime may give two kinds the same value.
enum HandleKind { kInstance, kSession, kActionSet, kAction, kSpace, kHandTracker };

struct Owner {
    Instance* instance = nullptr;
    Session* session = nullptr;
};

template <typename Handle>
std::uint64_t handle_value(Handle handle) {
    if constexpr (std::is_pointer_v<Handle>) {
        return reinterpret_cast<std::uintptr_t>(handle);
    } else {
        return handle;
    }
}

namespace registry {

void add(HandleKind kind, std::uint64_t handle, const Owner& owner);
void remove(HandleKind kind, std::uint64_t handle);
void remove_all_of(const Session& session);
void remove_all_of(const Instance& instance);

/// A handle that was never added, such as an anchor's space or a bad one, is taken to be the newest
/// instance's.
Owner find(HandleKind kind, std::uint64_t handle);

}  // namespace registry
}  // namespace barehand::layer
