#include "settings/missing_inputs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace barehand::settings {

void remark_if_missing(const Value& binding, ChannelId channel, Side side,
                       std::span<const Profile* const> preferred) {
    const auto is_on = [&](Side hand) {
        return [=](const Profile* profile) { return profile->has(channel, hand); };
    };
    std::vector<const Profile*> all;
    for (const Profile& profile : known_profiles()) {
        all.push_back(&profile);
    }
    // A user who names an input by its path presumably knows that only some controllers have it, so that gets
    // only a hint.
    const bool is_path = channel >= kFirstPathChannel;
    const bool none_has_it = std::ranges::none_of(all, is_on(side));
    const std::span<const Profile* const> usual = std::span(all).first(1);
    const std::span<const Profile* const> likely = preferred.empty() ? usual : preferred;
    if (std::ranges::any_of(likely, is_on(side))) {
        return;
    }
    std::vector<std::string_view> names;
    for (const Profile* profile : likely) {
        names.push_back(profile->name);
    }
    const bool other_hand_has_it = std::ranges::any_of(likely, is_on(other(side)));
    std::string text =
        fmt::format("there is no such input on {}{}",
                    other_hand_has_it ? fmt::format("the {} hand of ", name_of(side)) : "",
                    none_has_it ? "any controller" : fmt::format("{}", fmt::join(names, " or ")));
    if (!none_has_it && preferred.empty()) {
        text += ", which most apps get";
    }
    if (other_hand_has_it) {
        text += fmt::format(R"(; bind it under "{}", with "hand": "other")", name_of(other(side)));
    } else if (!none_has_it) {
        text += fmt::format(R"(; "profiles" can ask for one that has it, such as {})",
                            (*std::ranges::find_if(all, is_on(side)))->name);
    }
    binding.remark(is_path && !none_has_it ? Remark::Level::kHint : Remark::Level::kWarning, text);
}

}  // namespace barehand::settings
