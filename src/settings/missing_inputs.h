#pragma once

#include <span>

#include "action/profiles.h"
#include "settings/value.h"

namespace barehand::settings {

/// Adds a remark if the binding's input does not exist on the hand's controller. That controller is any of
/// `preferred`, or, if that is empty, the profile that most apps get.
void remark_if_missing(const Value& binding, ChannelId channel, Side side,
                       std::span<const Profile* const> preferred);

}  // namespace barehand::settings
