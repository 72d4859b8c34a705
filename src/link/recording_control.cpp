#include "link/recording_control.h"

#include "platform/system.h"

namespace barehand::link {

void RecordingControl::describe_app(const Identity& identity, bool has_data_source) {
    header_.notes = {
        {"app", identity.app}, {"program", identity.program}, {"recorded_by", "Barehand " BAREHAND_VERSION}};
    if (!identity.engine.empty()) {
        header_.notes["engine"] = identity.engine;
    }
    if (const auto config = platform::variable("BAREHAND_CONFIG")) {
        header_.notes["config"] = std::filesystem::path(*config).filename().string();
    }
    if (!has_data_source) {
        // A replay needs this to choose between hand and controller as the live run did.
        header_.runtime_quirks.emplace_back(trace::kWithoutDataSource);
    }
}

void RecordingControl::record_from_start(const std::filesystem::path& file) {
    recorder_.start(std::filesystem::absolute(file), header_);
    is_recording_ = records_from_start_ = true;
}

void RecordingControl::poll(const Channel* channel) {
    if (!records_from_start_ && channel != nullptr) {
        const bool is_requested = channel->is_requested(Channel::Request::kRecord);
        if (is_requested && !is_recording_) {
            recorder_.start(channel->recording_file(), header_);
            is_recording_ = true;
        } else if (!is_requested) {
            stop();
        }
    }
    if (is_recording_) {
        recorder_.flush();
    }
}

void RecordingControl::stop() {
    if (is_recording_.exchange(false)) {
        recorder_.stop();
    }
}

}  // namespace barehand::link
