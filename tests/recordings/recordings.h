#pragma once

#include <gtest/gtest.h>

#include "support/seen.h"

namespace barehand::test {

/// The fixture for tests on real recordings. They are kept outside the repository; without them the tests
/// skip.
class Recordings : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::is_directory(shared_traces()) ||
            !std::filesystem::is_directory(more_traces())) {
            GTEST_SKIP() << "no recordings in and beside " << shared_traces() << "; set BAREHAND_TRACES";
        }
    }

    static std::filesystem::path more_traces() { return shared_traces() / "../more-traces"; }
};

}  // namespace barehand::test
