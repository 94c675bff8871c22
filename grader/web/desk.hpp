#pragma once

#include <memory>

#include "grader/web/http/server.hpp"

namespace grader::web {

struct DeskState;

/// The marking desk: finds the page or the action that a request names.
class Desk : public Site {
public:
    /// `folder` is as for `Classes`. Throws InputError.
    explicit Desk(const fs::path& folder);
    ~Desk() override;

    Response answer(const Request& request) override;
    int usual_port() const override;
    std::string apology(const std::string& message, bool has_key) const override;

private:
    std::unique_ptr<DeskState> state_;
};

}  // namespace grader::web
