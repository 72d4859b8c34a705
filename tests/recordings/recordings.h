#pragma once

#include <gtest/gtest.h>

#include "support/seen.h"

namespace barehand::test {

/// Real recorded hands, which are no part of the repository.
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
