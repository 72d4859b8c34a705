#pragma once

#include <span>

#include "action/profiles.h"
#include "settings/value.h"

namespace barehand::settings {

/// Remarks on a binding to an input that the hand's controller does not have. That controller is one of
/// `preferred`, or else the one that most apps get.
void remark_if_missing(const Value& binding, ChannelId channel, Side side,
                       std::span<const Profile* const> preferred);

}  // namespace barehand::settings
