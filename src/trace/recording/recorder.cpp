#include "trace/recording/recorder.h"

#include <fmt/format.h>

#include <limits>
#include <sstream>
#include <utility>

#include "action/profiles.h"
#include "platform/log.h"
#include "trace/recording/trace_input.h"
#include "trace/writer.h"

namespace barehand::recording {
namespace {

using platform::LogLevel;

/// A note in the header. They are of one length, so that stop() can write the second over the first.
constexpr std::string_view kOpened = R"("recording":"opened")";
constexpr std::string_view kClosed = R"("recording":"closed")";

/// Inputs go by their names on Touch, to which a replay is bound.
trace::Device recorded(const RecordedDevice& given, Side side) {
    trace::Device device{given.device.active};
    if (given.profile != nullptr) {
        device.profile = fmt::format("{}{}", kProfilePrefix, given.profile->name);
    }
    if (given.device.has_orientation) {
        device.grip = given.device.grip;
        device.position_tracked = given.device.position_tracked;
        if (!given.device.has_position) {
            device.grip->position.setConstant(std::numeric_limits<float>::quiet_NaN());
        }
    }
    device.aim = given.aim;
    const std::array<std::string_view, kTriggerTouch> paths{"trigger/value",
                                                            "squeeze/value",
                                                            side == kLeft ? "x/click" : "a/click",
                                                            side == kLeft ? "y/click" : "b/click",
                                                            "menu/click",
                                                            "system/click",
                                                            "thumbstick/x",
                                                            "thumbstick/y",
                                                            "thumbstick/click"};
    for (std::size_t control = 0; control < paths.size(); ++control) {
        if (given.controls[control] != 0) {
            device.inputs.set(paths[control], given.controls[control]);
        }
    }
    return device;
}

}  // namespace

bool is_being_recorded(const std::filesystem::path& file) { return platform::is_locked(file); }

bool is_whole_recording(const std::filesystem::path& file) {
    return std::ifstream(file, std::ios::binary).seekg(-1, std::ios::end).get() == '\n';
}

bool was_left_open(const std::filesystem::path& file) {
    std::string header;
    std::getline(std::ifstream(file, std::ios::binary), header);
    return header.find(kOpened) != std::string::npos;
}

void Recorder::start(std::filesystem::path file, trace::Header header, std::size_t capacity) {
    path_ = std::move(file);
    header_ = std::move(header);
    header_.notes["recording"] = "opened";
    epoch_.reset();
    room_ = {};
    writing_.reserve(capacity);
    std::vector<QueuedFrame> queue;
    queue.reserve(capacity);
    const std::lock_guard lock(mutex_);
    queue_.swap(queue);
    capacity_ = capacity;
    devices_ = {};
    dropped_ = 0;
    interrupted_ = false;
}

void Recorder::add(const RawFrame& raw) {
    const std::lock_guard lock(mutex_);
    if (queue_.size() < capacity_) {
        queue_.push_back({raw, devices_, std::exchange(dropped_, 0), std::exchange(interrupted_, false)});
    } else {
        ++dropped_;
    }
}

void Recorder::add_devices(const PerHand<RecordedDevice>& devices) {
    const std::lock_guard lock(mutex_);
    devices_ = devices;
    if (!queue_.empty() && dropped_ == 0 && !interrupted_) {
        queue_.back().devices = devices;
    }
}

void Recorder::add_interruption() {
    const std::lock_guard lock(mutex_);
    interrupted_ = true;
}

void Recorder::flush() { write_queued(false); }

void Recorder::stop() {
    write_queued(true);
    if (file_.is_open()) {
        file_.seekp(state_at_) << kClosed;
        file_.close();
        if (!file_) {
            abandon_file({errno, std::generic_category()});
        }
    }
    file_lock_.reset();
    // Assigning an empty list would keep the capacity, which is many megabytes.
    writing_ = std::vector<QueuedFrame>();
    std::vector<QueuedFrame> released;
    const std::lock_guard lock(mutex_);
    queue_.swap(released);
}

void Recorder::write_queued(bool all) {
    std::size_t dropped_at_end = 0;
    {
        const std::lock_guard lock(mutex_);
        queue_.swap(writing_);
        if (all) {
            dropped_at_end = capacity_ > 0 ? dropped_ : 0;
            capacity_ = 0;
        } else if (!writing_.empty()) {
            queue_.push_back(writing_.back());
            writing_.pop_back();
        }
    }
    if (!writing_.empty() && !path_.empty()) {
        try {
            if (!file_.is_open()) {
                open_file();
            }
            for (const QueuedFrame& queued : writing_) {
                write_frame(queued);
            }
            if (dropped_at_end > 0) {
                trace::write(file_, trace::Frame{.t = last_t_ + Time(1), .dropped_before = dropped_at_end});
            }
            if (!file_.flush()) {
                throw std::system_error(errno, std::generic_category());
            }
        } catch (const std::system_error& failure) {
            abandon_file(failure.code());
        }
    }
    writing_.clear();
}

void Recorder::open_file() {
    const std::filesystem::path wanted = std::exchange(path_, platform::create_numbered_file(path_));
    file_lock_.emplace(path_, platform::FileLock::IfBusy::kWait);
    platform::log(path_ == wanted ? LogLevel::kInfo : LogLevel::kWarning,
                  fmt::format("recording to {}{}", path_.string(),
                              path_ == wanted ? "" : ", as " + wanted.string() + " exists"));
    file_.open(path_, std::ios::binary);
    std::ostringstream header;
    trace::write(header, header_);
    state_at_ = static_cast<std::streamoff>(header.view().find(kOpened));
    file_ << header.view();
}

void Recorder::abandon_file(const std::error_code& cause) {
    platform::log(LogLevel::kError,
                  fmt::format("cannot write the recording {}: {}", path_.string(), cause.message()));
    file_.close();
    // Removing the final newline marks the recording as cut short, and needs no room on the disk.
    if (std::error_code ignored; file_lock_ && is_whole_recording(path_)) {
        std::filesystem::resize_file(path_, std::filesystem::file_size(path_, ignored) - 1, ignored);
    }
    file_lock_.reset();
    path_.clear();
}

void Recorder::write_frame(const QueuedFrame& queued) {
    const RawFrame& raw = queued.raw;
    trace::Frame frame{
        .head = raw.head, .eyes = raw.eyes, .resumed = raw.resumes, .dropped_before = queued.dropped_before};
    if (!epoch_) {
        epoch_ = raw.clock();
    } else {
        if (queued.after_interruption) {
            trace::write(file_, trace::Frame{.t = ++last_t_, .focused = false});
        }
        // A new session, or the end of a stall, may step at an earlier time than the last.
        epoch_ = std::min(*epoch_, raw.clock() - last_t_ - Time(1));
    }
    frame.t = last_t_ = raw.clock() - *epoch_;
    if (raw.room.position != room_.position || raw.room.orientation.coeffs() != room_.orientation.coeffs()) {
        frame.recentre = room_ = raw.room;
    }
    for (const Side side : kSides) {
        frame.hands[side] = as_recorded(raw.hands[side]);
        frame.hands[side].device = recorded(queued.devices[side], side);
    }
    trace::write(file_, frame);
}

}  // namespace barehand::recording
