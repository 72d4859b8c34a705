#include "action/profiles.h"

#include <gtest/gtest.h>

namespace barehand {
namespace {

TEST(Profiles, EveryInputPathHasAChannel) {
    EXPECT_LE(kFirstPathChannel + known_input_paths().size(), Channels().size());
}

TEST(Profiles, TouchComesFirstAndSimpleLast) {
    EXPECT_EQ(known_profiles().front().name, "oculus/touch_controller");
    EXPECT_EQ(known_profiles().back().name, "khr/simple_controller");
}

}  // namespace
}  // namespace barehand
