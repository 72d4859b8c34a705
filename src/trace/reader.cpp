#include "trace/reader.h"

#include <fmt/format.h>

#include <cerrno>
#include <nlohmann/json.hpp>

#include "platform/log.h"
#include "trace/decode.h"
#include "trace/field.h"

namespace barehand::trace {

Reader::Reader(const std::filesystem::path& path) : name_(path.string()), buffer_(kLongestLineBytes + 1) {
    file_.open(path, std::ios::binary);
    if (!file_) {
        throw Error(message("cannot be opened: " + std::generic_category().message(errno)));
    }
    const auto line = next_line();
    if (!line) {
        line_number_ = 0;
        throw Error(message("is empty; expected a hand trace"));
    }
    try {
        header_ = header_from(nlohmann::json::parse(*line));
    } catch (const nlohmann::json::exception& error) {
        throw Error(message("expected a hand trace's header, as one line of JSON in UTF-8: " +
                            syntax_problem(error)));
    } catch (const FieldError& error) {
        throw Error(message(error.what()));
    }
}

std::optional<Frame> Reader::next() {
    const auto line = next_line();
    if (!line) {
        return std::nullopt;
    }
    try {
        Frame frame = frame_from(nlohmann::json::parse(*line));
        if (previous_t_ && frame.t <= *previous_t_) {
            throw FieldError(fmt::format("\"t\": expected a time after the previous frame's {}, found {}",
                                         previous_t_->count(), frame.t.count()));
        }
        previous_t_ = frame.t;
        return frame;
    } catch (const nlohmann::json::parse_error& error) {
        // A crash while recording leaves a last line that is valid but truncated, or padded with zero bytes.
        if (file_.eof() && error.byte > std::min(line->size(), line->find('\0'))) {
            warning_ = message("the last line is cut short, and was left out");
            return std::nullopt;
        }
        throw Error(message(fmt::format("not JSON at column {}: {}", error.byte, syntax_problem(error))));
    } catch (const nlohmann::json::exception& error) {
        throw Error(message(syntax_problem(error)));
    } catch (const FieldError& error) {
        throw Error(message(error.what()));
    }
}

std::optional<std::string_view> Reader::next_line() {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    while (!file_.eof()) {
        file_.getline(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
        if (file_.bad()) {
            throw Error(message("cannot be read: " + std::generic_category().message(errno)));
        }
        ++line_number_;
        if (file_.fail() && !file_.eof()) {
            throw Error(
                message(fmt::format("the line is longer than the limit of {} bytes", kLongestLineBytes)));
        }
        const auto taken = static_cast<std::size_t>(file_.gcount());
        bytes_read_ += taken;
        std::string_view line(buffer_.data(), file_.eof() ? taken : taken - 1);
        if (line.starts_with(kByteOrderMark)) {
            line.remove_prefix(kByteOrderMark.size());
        }
        if (line.find_first_not_of(" \t\r") != std::string_view::npos) {
            return line;
        }
    }
    return std::nullopt;
}

std::string Reader::message(std::string_view problem) const {
    return platform::printable(line_number_ == 0 ? fmt::format("{}: {}", name_, problem)
                                                 : fmt::format("{}:{}: {}", name_, line_number_, problem));
}

std::optional<Header> header_of(const std::filesystem::path& file) {
    try {
        return Reader(file).header();
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace barehand::trace
