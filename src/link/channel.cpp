#include "link/channel.h"

#include <fstream>
#include <sstream>

#include "platform/system.h"

namespace barehand::monitor {
namespace {

namespace fs = std::filesystem;

/// A report is written over the last one, which spares the disk. The checksum tells one that is read halfway.
struct Envelope {
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
};

constexpr std::uint64_t kLargestReportBytes = 64 << 20;

/// FNV-1a. std::hash differs between a 32-bit app's layer and the command.
std::uint64_t checksum_of(std::string_view bytes) {
    std::uint64_t sum = 14695981039346656037U;
    for (const char byte : bytes) {
        sum = (sum ^ static_cast<unsigned char>(byte)) * 1099511628211U;
    }
    return sum;
}

void make_private_file(const fs::path& path) {
    if (!std::ofstream(path)) {
        throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    }
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace

Channel::Channel() {
    if (const fs::path state = platform::user_state_dir(); !state.empty()) {
        folder_ = state / "live";
        requests_ = {folder_ / "watch-request", folder_ / "record-request"};
        report_ = folder_ / "report";
    }
}

void Channel::create() const {
    if (folder_.empty()) {
        throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory),
                                "this user has no home folder");
    }
    if (const std::error_code failure = platform::create_folders(folder_)) {
        throw std::system_error(failure, "cannot make " + folder_.string());
    }
    fs::permissions(folder_, fs::perms::owner_all);
    if (!fs::exists(report_)) {
        make_private_file(report_);
    }
}

void Channel::renew(Request request) const {
    create();
    if (const fs::path& note = requests_[static_cast<std::size_t>(request)]; is_requested(request)) {
        std::error_code withdrawn_by_another;
        fs::last_write_time(note, fs::file_time_type::clock::now(), withdrawn_by_another);
    } else {
        make_private_file(note);
    }
}

void Channel::withdraw(Request request) const {
    std::error_code ignored;
    fs::remove(requests_[static_cast<std::size_t>(request)], ignored);
}

bool Channel::is_requested(Request request) const {
    constexpr std::chrono::seconds kLapse(5);
    std::error_code absent;
    const auto renewed_at = fs::last_write_time(requests_[static_cast<std::size_t>(request)], absent);
    return !absent && std::chrono::abs(fs::file_time_type::clock::now() - renewed_at) < kLapse;
}

void Channel::post(const Report& report) const {
    std::ostringstream encoded;
    write(encoded, report);
    const Envelope envelope{encoded.view().size(), checksum_of(encoded.view())};
    // Opened for reading too, it is neither made nor emptied, and so keeps the command's permissions.
    std::fstream file(report_, std::ios::in | std::ios::out | std::ios::binary);
    file.write(reinterpret_cast<const char*>(&envelope), sizeof envelope) << encoded.view();
}

std::optional<Report> Channel::latest() const {
    std::ifstream file(report_, std::ios::binary);
    Envelope envelope;
    if (!file.read(reinterpret_cast<char*>(&envelope), sizeof envelope) ||
        envelope.size > kLargestReportBytes) {
        return std::nullopt;
    }
    std::string bytes(envelope.size, '\0');
    if (!file.read(bytes.data(), static_cast<std::streamsize>(bytes.size())) ||
        checksum_of(bytes) != envelope.checksum) {
        return std::nullopt;
    }
    std::istringstream encoded(std::move(bytes));
    return read_report(encoded);
}

}  // namespace barehand::monitor
