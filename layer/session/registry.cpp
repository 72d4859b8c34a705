#include "layer/session/registry.h"

#include <array>
#include <atomic>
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

/// A direct-mapped cache that is read without the mutex, because every intercepted call looks up its handle.
/// An owner is written only while its slot is free, and a handle is not destroyed while it is in use.
struct CacheSlot {
    std::atomic<std::uint64_t> handle = 0;
    Owner owner;
};

constexpr int kCacheBits = 6;
constinit std::array<std::array<CacheSlot, 1U << kCacheBits>, kHandTracker + 1> cache;

CacheSlot& slot_for(HandleKind kind, std::uint64_t handle) {
    // Fibonacci hashing spreads both pointers and serial numbers.
    return cache[kind][handle * 0x9E3779B97F4A7C15U >> (64 - kCacheBits)];
}

void evict(HandleKind kind, std::uint64_t handle) {
    slot_for(kind, handle).handle.compare_exchange_strong(handle, 0);
}

template <typename Predicate>
void remove_if(Tables& all, Predicate should_remove) {
    for (std::size_t kind = 0; kind < all.owners.size(); ++kind) {
        std::erase_if(all.owners[kind], [&](const auto& entry) {
            const bool is_removed = should_remove(entry.second);
            if (is_removed) {
                evict(static_cast<HandleKind>(kind), entry.first);
            }
            return is_removed;
        });
    }
}

[[gnu::noinline]] Owner find_in_tables(HandleKind kind, std::uint64_t handle) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    const auto found = all.owners[kind].find(handle);
    return found != all.owners[kind].end() ? found->second : Owner{all.newest};
}

}  // namespace

void add(HandleKind kind, std::uint64_t handle, const Owner& owner) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    all.owners[kind][handle] = owner;
    all.newest = kind == kInstance ? owner.instance : all.newest;
    evict(kind, handle);
    if (CacheSlot& slot = slot_for(kind, handle); slot.handle == 0) {
        slot.owner = owner;
        slot.handle = handle;
    }
}

void remove(HandleKind kind, std::uint64_t handle) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    all.owners[kind].erase(handle);
    evict(kind, handle);
}

void remove_all_of(const Session& session) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    remove_if(all, [&](const Owner& owner) { return owner.session == &session; });
}

void remove_all_of(const Instance& instance) {
    Tables& all = tables();
    const std::lock_guard lock(all.mutex);
    remove_if(all, [&](const Owner& owner) { return owner.instance == &instance; });
    if (all.newest == &instance) {
        all.newest = all.owners[kInstance].empty() ? nullptr : all.owners[kInstance].begin()->second.instance;
    }
}

Owner find(HandleKind kind, std::uint64_t handle) {
    const CacheSlot& slot = slot_for(kind, handle);
    return handle != 0 && slot.handle == handle ? slot.owner : find_in_tables(kind, handle);
}

}  // namespace barehand::layer::registry
