#include "layer/registry.h"

#include <array>
#include <map>
#include <mutex>

namespace barehand::layer::registry {
namespace {

struct Tables {
    std::mutex mutex;
    std::array<std::map<std::uint64_t, Owner>, kHandTracker + 1> owners;
    Instance* newest = nullptr;
};

/// Never destroyed: an app may exit with its instance alive and its threads still calling. With no instance
/// left it holds no memory, so unloading the library leaks nothing.
Tables& tables() {
    alignas(Tables) static std::array<std::byte, sizeof(Tables)> storage;
    static auto* const shared = new (storage.data()) Tables;
    return *shared;
}

}  // namespace

void add(HandleKind kind, std::uint64_t handle, const Owner& owner) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    all.owners[kind][handle] = owner;
    all.newest = kind == kInstance ? owner.instance : all.newest;
}

void remove(HandleKind kind, std::uint64_t handle) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    all.owners[kind].erase(handle);
}

void remove_all_of(const Session& session) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    for (auto& table : all.owners) {
        std::erase_if(table, [&](const auto& entry) { return entry.second.session == &session; });
    }
}

void remove_all_of(const Instance& instance) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    for (auto& table : all.owners) {
        std::erase_if(table, [&](const auto& entry) { return entry.second.instance == &instance; });
    }
    if (all.newest == &instance) {
        all.newest = all.owners[kInstance].empty() ? nullptr : all.owners[kInstance].begin()->second.instance;
    }
}

Owner find(HandleKind kind, std::uint64_t handle) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    const auto found = all.owners[kind].find(handle);
    return found != all.owners[kind].end() ? found->second : Owner{all.newest};
}

}  // namespace barehand::layer::registry
