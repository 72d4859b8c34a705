#include "platform/speaker.h"

#include <system_error>

namespace barehand::platform {

void Speaker::play(const std::filesystem::path& file) {
    constexpr std::size_t kMostAtOnce = 4;
    try {
        if (players_.size() < kMostAtOnce) {
            players_.emplace_back(std::vector<std::string>{"aplay", "--quiet", file.string()});
        }
    } catch (const std::system_error& failure) {
        throw std::system_error(failure.code(), "cannot start aplay, of the package alsa-utils");
    }
}

void Speaker::tidy() {
    std::erase_if(players_, [](Child& player) { return player.exit_code().has_value(); });
}

}  // namespace barehand::platform
