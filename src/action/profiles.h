#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/controller/controls.h"
#include "core/hand/side.h"
#include "core/source/device.h"

namespace barehand {

/// One scalar or boolean input of a profile, and the control that drives it.
struct ProfileInput {
    std::string_view path;  // below /user/hand/*/input/
    Control control = kNoControl;
    std::optional<Side> only_on;

    [[nodiscard]] bool exists_on(Side side) const { return only_on.value_or(side) == side; }
};

/// A list that needs no destructor, so that a thread may still read it while the app exits.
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

using ProfileInputs = FixedList<ProfileInput, 32>;

struct Profile {
    std::string_view name;  // below /interaction_profiles/
    std::string_view title;
    ProfileInputs inputs;
    DeviceKind kind = DeviceKind::kController;

    [[nodiscard]] const ProfileInput* find(std::string_view path, Side side) const;
    /// Whether that hand's controller has an input that the channel drives.
    [[nodiscard]] bool has(ChannelId channel, Side side) const;
};

inline constexpr std::string_view kProfilePrefix = "/interaction_profiles/";

/// In the order in which they are offered unless the configuration says otherwise.
std::span<const Profile> known_profiles();
const Profile* find_profile(std::string_view name);

/// Every input path of any profile, in the order of their channels.
std::span<const std::string_view> known_input_paths();
std::optional<ChannelId> channel_of_path(std::string_view path);

}  // namespace barehand
