#include "action/profiles.h"

#include <gtest/gtest.h>

namespace barehand {
namespace {

TEST(Profiles, EveryInputPathHasAChannel) {
    for (const Profile& profile : known_profiles()) {
        for (const ProfileInput& input : profile.inputs) {
            EXPECT_LT(channel_of_path(input.path).value(), Channels().size()) << input.path;
        }
    }
}

TEST(Profiles, TouchComesFirstAndSimpleLast) {
    EXPECT_EQ(known_profiles().front().name, "oculus/touch_controller");
    EXPECT_EQ(known_profiles().back().name, "khr/simple_controller");
}

}  // namespace
}  // namespace barehand
