#pragma once

#include <optional>
#include <string>
#include <vector>

namespace barehand::platform {

/// Another program, which is looked up as a shell would. It lives on if this does not.
class Child {
public:
    /// Throws std::system_error.
    explicit Child(const std::vector<std::string>& command);

    /// None while it runs. As in a shell, a signal gives 128 plus its number.
    std::optional<int> exit_code();
    void ask_to_stop() const;

private:
#ifdef _WIN32
    void* process_ = nullptr;
#else
    int process_ = 0;
#endif
    std::optional<int> exit_code_;
};

}  // namespace barehand::platform
