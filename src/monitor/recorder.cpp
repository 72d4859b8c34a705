#include "monitor/recorder.h"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "action/profiles.h"
#include "platform/log.h"
#include "platform/system.h"
#include "trace/writer.h"

namespace barehand::monitor {
namespace {

using platform::LogLevel;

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

trace::Hand recorded(const RawHand& given) {
    trace::Hand hand{given.sample};
    hand.data_source = given.origin == JointOrigin::kController ? trace::DataSource::kController
                                                                : trace::DataSource::kUnobstructed;
    hand.aim = given.aim;
    hand.orientation_only = given.orientation_only;
    hand.system_gesture = given.system_gesture;
    hand.menu_pressed = given.menu_pressed;
    return hand;
}

}  // namespace

std::string stamp_of(const std::filesystem::path& file) {
    std::error_code absent;
    return fmt::format("{} {} {}", file.string(), std::filesystem::file_size(file, absent),
                       std::filesystem::last_write_time(file, absent).time_since_epoch().count());
}

std::filesystem::path numbered(std::filesystem::path file, int number) {
    return number == 1 ? file
                       : file.replace_filename(
                             fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string()));
}

void Recorder::start(std::filesystem::path file, trace::Header header, std::size_t capacity) {
    path_ = std::move(file);
    header_ = std::move(header);
    epoch_.reset();
    room_ = {};
    writing_.reserve(capacity);
    std::vector<Moment> queue;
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
        file_.close();
    }
    writing_ = {};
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
        if (file_.is_open() || open_file()) {
            for (const Moment& moment : writing_) {
                write_moment(moment);
            }
            if (dropped_at_end > 0) {
                trace::write(file_, trace::Frame{.t = last_t_ + Time(1), .dropped_before = dropped_at_end});
            }
        }
        if (!file_.is_open() || !file_.flush()) {
            platform::log(LogLevel::kError, fmt::format("cannot write the recording {}: {}", path_.string(),
                                                        std::generic_category().message(errno)));
            path_.clear();
        }
    }
    writing_.clear();
}

bool Recorder::open_file() {
    const std::filesystem::path wanted = path_;
    if (std::error_code stays; platform::variable(kReplaceVariable) == stamp_of(wanted)) {
        std::filesystem::remove(wanted, stays);
    }
    for (int number = 2; !platform::create_new_file(path_); ++number) {
        if (errno != EEXIST) {
            return false;
        }
        path_ = numbered(wanted, number);
    }
    platform::log(path_ == wanted ? LogLevel::kInfo : LogLevel::kWarning,
                  fmt::format("recording to {}{}", path_.string(),
                              path_ == wanted ? "" : ", as " + wanted.string() + " exists"));
    file_.open(path_, std::ios::binary);
    trace::write(file_, header_);
    return file_.is_open();
}

void Recorder::write_moment(const Moment& moment) {
    const RawFrame& raw = moment.raw;
    trace::Frame frame{.head = raw.head, .eyes = raw.eyes, .dropped_before = moment.dropped_before};
    if (!epoch_) {
        epoch_ = raw.clock();
    } else {
        if (moment.after_interruption) {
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
        frame.hands[side] = recorded(raw.hands[side]);
        frame.hands[side].device = recorded(moment.devices[side], side);
    }
    trace::write(file_, frame);
}

}  // namespace barehand::monitor
