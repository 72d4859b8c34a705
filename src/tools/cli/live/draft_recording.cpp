#include "tools/cli/live/draft_recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <iostream>
#include <map>
#include <thread>

#include "platform/atomic_file.h"
#include "platform/log.h"
#include "platform/system.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/output_file.h"
#include "tools/cli/common/progress_bar.h"
#include "trace/reader.h"
#include "trace/recording/recorder.h"

namespace barehand::cli {
namespace {

namespace fs = std::filesystem;
using platform::IfTaken;

/// A full disk can leave a part with a header alone, or nothing.
bool has_no_frame(const fs::path& part) {
    try {
        return fs::is_empty(part) || !trace::Reader(part).next();
    } catch (const trace::Error&) {
        return false;  // what cannot be read is kept
    }
}

fs::path move_part(const fs::path& part, const fs::path& name, IfTaken if_taken) {
    try {
        return platform::move_file(part, name, if_taken);
    } catch (const platform::FileError& failure) {
        throw Failure(kCannotWork,
                      fmt::format("{}; the recording is kept in {}", failure.what(), part.string()));
    }
}

fs::path draft_beside(const fs::path& name) {
    // Of the 255 bytes that a name may have, this leaves room for the endings and a part's number.
    constexpr std::size_t kLongestStemBytes = 230;
    const std::string stem = name.stem().string();
    std::size_t length = std::min(stem.size(), kLongestStemBytes);
    while (length > 0 && (static_cast<unsigned char>(stem[length]) & 0xC0U) == 0x80U) {
        --length;  // not within a UTF-8 character
    }
    return platform::real_folder_of(name) / (stem.substr(0, length) + ".unfinished.jsonl");
}

std::vector<fs::path> numbered_parts_of(const fs::path& file) {
    // The folder is listed, since a command that was killed may have moved only the first few.
    const std::size_t number_at = file.stem().string().size() + 1;
    std::map<int, fs::path> by_number;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(file.parent_path(), absent)) {
        const std::string name = entry.path().filename().string();
        int number = 1;
        std::from_chars(name.data() + std::min(number_at, name.size()), name.data() + name.size(), number);
        if (entry.path() == platform::numbered(file, number)) {
            by_number[number] = entry.path();
        }
    }
    std::vector<fs::path> found;
    std::ranges::transform(by_number, std::back_inserter(found),
                           [](const auto& part) { return part.second; });
    return found;
}

void summarise(const fs::path& file) {
    trace::Reader reader(file);
    std::size_t frames = 0;
    std::size_t with_hands = 0;
    std::size_t dropped = 0;
    Time length{0};
    for (ProgressBar progress(file); const std::optional<trace::Frame> frame = reader.next();) {
        ++frames;
        with_hands += frame->hands[kLeft].active || frame->hands[kRight].active ? 1 : 0;
        dropped += frame->dropped_before;
        length = frame->t;
        progress.show(reader.bytes_read());
    }
    std::cout << fmt::format("Recorded {} frames, {:.1f} s, to {}\n", frames, trace::to_seconds(length),
                             platform::printable(file.string()));
    if (with_hands == 0) {
        print_diagnostic("warning", "the runtime saw no hand in that time");
    }
    if (dropped > 0) {
        print_diagnostic("warning", fmt::format("{} frames were dropped, as the disk was too slow", dropped));
    }
}

}  // namespace

RecordingName::RecordingName(fs::path file, bool force) : file_(std::move(file)) {
    std::error_code absent;
    existed_ = fs::exists(file_, absent);
    written_at_ = fs::last_write_time(file_, absent);
    if (file_.empty() || file_ == kStandardOutput || (existed_ && !fs::is_regular_file(file_))) {
        throw Failure(kBadUsage,
                      fmt::format("\"{}\" is no ordinary file; choose another name", file_.string()));
    }
    if (existed_ && !force) {
        throw Failure(kBadUsage, file_.string() + " exists; choose another name, or replace it with --force");
    }
    const platform::AtomicFile trial(file_, IfTaken::kReplace);
}

bool RecordingName::may_be_replaced() const {
    std::error_code absent;
    return existed_ && fs::last_write_time(file_, absent) == written_at_;
}

DraftLock::DraftLock(const RecordingName& name)
    : file_(draft_beside(name.file())), lock_file_(file_.string() + ".lock") {
    if (!platform::create_new_file(lock_file_) && errno != EEXIST) {
        platform::refuse_output(lock_file_, {errno, std::generic_category()});
    }
    refuse_if_busy(lock_.emplace(lock_file_, platform::FileLock::IfBusy::kGiveUp));
}

DraftLock::~DraftLock() {
    std::error_code ignored;
    fs::remove(lock_file_, ignored);
}

void refuse_if_busy(const platform::FileLock& lock) {
    if (lock.is_busy()) {
        throw Failure(kCannotWork, "another barehand record is running");
    }
}

std::vector<fs::path> DraftRecording::parts() const {
    std::vector<fs::path> all;
    for (const fs::path& file : files_) {
        std::ranges::move(numbered_parts_of(file), std::back_inserter(all));
    }
    return all;
}

bool DraftRecording::is_being_written() const {
    return std::ranges::any_of(parts(), recording::is_being_recorded);
}

void DraftRecording::wait_until_written() const {
    using namespace std::chrono_literals;
    // The layer needs 15 ms to notice the end of a request, and then the disk's time.
    const auto deadline = std::chrono::steady_clock::now() + 10s;
    while (is_being_written()) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw Failure(kCannotWork, fmt::format("an app is still writing {}; once it has ended, the same "
                                                   "command recovers that",
                                                   files_.back().string()));
        }
        std::this_thread::sleep_for(10ms);
    }
}

void DraftRecording::recover(const RecordingName& name) const {
    wait_until_written();
    for (const fs::path& part : parts()) {
        if (has_no_frame(part)) {
            fs::remove(part);
        } else {
            const fs::path kept =
                move_part(part, name.file().parent_path() / "recovered.jsonl", IfTaken::kAddNumber);
            print_diagnostic(
                "note", "an earlier recording was never saved, and has been recovered as " + kept.string());
        }
    }
}

void DraftRecording::deliver(const RecordingName& name, AppEnd end) const {
    wait_until_written();
    std::vector<fs::path> delivered;
    const std::vector<fs::path> all = parts();
    const bool is_cut_short = !std::ranges::all_of(all, recording::is_whole_recording);
    const bool may_have_crashed = std::ranges::any_of(all, [&](const fs::path& part) {
        return recording::was_left_open(part) && (end != AppEnd::kNormal || part != all.back());
    });
    const bool is_whole = !is_cut_short && !may_have_crashed;
    for (const fs::path& part : all) {
        if (has_no_frame(part)) {
            fs::remove(part);
        } else {
            const bool replaces = is_whole && delivered.empty() && name.may_be_replaced();
            delivered.push_back(
                move_part(part, name.file(), replaces ? IfTaken::kReplace : IfTaken::kAddNumber));
        }
    }
    if (!delivered.empty() && delivered.front() != name.file()) {
        print_diagnostic("warning", fmt::format("{} is left as it is, since {}", name.file().string(),
                                                is_whole ? "it was written during the recording"
                                                         : "the new recording may not be whole"));
    }
    // Reading takes a while, so it comes when all is safe.
    std::ranges::for_each(delivered, summarise);
    if (is_cut_short) {
        throw Failure(kCannotWork,
                      fmt::format("{}, by the app's sudden end or a full disk in {}; the log may say which",
                                  delivered.empty() ? "the recording was stopped before its first frame"
                                                    : "the recording was cut short",
                                  all.back().parent_path().string()));
    }
    if (delivered.empty()) {
        throw Failure(kCannotWork, "nothing was recorded; barehand doctor may say why");
    }
    if (may_have_crashed) {
        throw Failure(kCannotWork,
                      "the app crashed, was killed or ended without closing OpenXR; what was "
                      "recorded until then is kept");
    }
}

}  // namespace barehand::cli
