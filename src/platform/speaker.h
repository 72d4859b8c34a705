#pragma once

#include <filesystem>

#include "platform/child.h"

namespace barehand::platform {

/// Plays WAV files without waiting for them. No sound library is loaded until then, and on Linux never.
class Speaker {
public:
    /// Throws std::system_error if there is nothing to play them with.
    void play(const std::filesystem::path& file);
    /// Call it often. A player that has ended would otherwise stay among an app's child processes.
    void tidy();

private:
    std::vector<Child> players_;
};

}  // namespace barehand::platform
