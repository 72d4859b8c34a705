#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace barehand {

/// A ring buffer of the latest entries of a series. It never allocates.
template <typename Entry, std::size_t Capacity>
class History {
public:
    /// The entry that advance() will make the newest. It holds an old value, for the caller to overwrite.
    Entry& next() { return entries_[(newest_ + 1) % Capacity]; }
    Entry& advance() {
        newest_ = (newest_ + 1) % Capacity;
        size_ = std::min(size_ + 1, Capacity);
        return entries_[newest_];
    }

    /// Age 0 is the newest.
    [[nodiscard]] const Entry& operator[](std::size_t age) const {
        return entries_[(newest_ + Capacity - age) % Capacity];
    }

    /// The age of the newest entry whose `time` is no later than the one given, or else of the oldest.
    template <typename Moment>
    [[nodiscard]] std::size_t age_at(Moment time) const {
        std::size_t age = 0;
        while (age + 1 < size_ && (*this)[age].time > time) {
            ++age;
        }
        return age;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    void clear() { size_ = 0; }

private:
    std::array<Entry, Capacity> entries_{};
    std::size_t newest_ = 0;
    std::size_t size_ = 0;
};

}  // namespace barehand
