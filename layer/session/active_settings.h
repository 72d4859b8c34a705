#pragma once

#include <memory>
#include <utility>

#include "settings/settings.h"
#include "settings/watcher.h"

namespace barehand::layer {

/// The settings that a session runs on: those of the files, or the preset that the user has cycled to.
class ActiveSettings {
public:
    explicit ActiveSettings(const settings::Watcher& watcher)
        : watcher_(watcher),
          generation_(watcher.generation()),
          from_files_(watcher.current()),
          active_(from_files_) {}

    /// Takes up edited files, and the count of next-preset commands so far. Returns whether anything changed.
    bool update(unsigned next_preset_count) {
        if (const unsigned generation = watcher_.generation(); generation != generation_) {
            generation_ = generation;
            const auto before = std::exchange(from_files_, watcher_.current());
            // Presets that were chosen just now, as in the menu, replace the one that was cycled to.
            cycled_from_ = before->presets != from_files_->presets ? next_preset_count : cycled_from_;
        }
        const std::size_t place = (next_preset_count - cycled_from_) % (from_files_->cycle.size() + 1);
        const auto& chosen = place == 0 ? from_files_ : from_files_->cycle[place - 1];
        if (chosen == active_) {
            return false;
        }
        active_ = chosen;
        return true;
    }

    [[nodiscard]] const settings::Settings& get() const { return *active_; }
    [[nodiscard]] const std::shared_ptr<const settings::Settings>& share() const { return active_; }
    [[nodiscard]] std::shared_ptr<const PipelineParams> pipeline_params() const {
        return {active_, &active_->pipeline};
    }

private:
    const settings::Watcher& watcher_;
    unsigned generation_;
    unsigned cycled_from_ = 0;
    std::shared_ptr<const settings::Settings> from_files_;
    std::shared_ptr<const settings::Settings> active_;
};

}  // namespace barehand::layer
