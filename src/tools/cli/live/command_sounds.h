#pragma once

#include "link/report.h"
#include "link/sounds.h"
#include "platform/files.h"
#include "tools/cli/common/failure.h"

namespace barehand::cli {

/// The sounds of --sound.
class CommandSounds {
public:
    /// It is silent while the layer plays them itself. If it cannot play, it says so once.
    void update(const link::Report& report) {
        try {
            if (sounds_ && !report.plays_sounds) {
                sounds_->update(report.diagnostics);
            }
        } catch (const std::system_error& failure) {
            print_diagnostic("warning", std::string("no sound: ") + failure.what());
            sounds_.reset();
        }
    }

private:
    platform::TemporaryFolder folder_;
    std::optional<link::Sounds> sounds_{folder_.path()};
};

}  // namespace barehand::cli
