#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>

namespace barehand {

/// A list of fixed capacity. It is trivially destructible, so a thread may still read a static one while the
/// app exits. Appending beyond the capacity throws.
template <typename Item, std::size_t Capacity>
class FixedList {
public:
    FixedList() = default;
    FixedList(std::initializer_list<Item> items) { append(items); }

    void append(std::span<const Item> items) {
        for (const Item& item : items) {
            items_.at(size_++) = item;
        }
    }
    [[nodiscard]] const Item* begin() const { return items_.data(); }
    [[nodiscard]] const Item* end() const { return begin() + size_; }

private:
    std::array<Item, Capacity> items_{};
    std::size_t size_ = 0;
};

}  // namespace barehand
