#include "grader/program/probe/signals.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

using languages::Value;

TEST_CASE("An order is written in the wire form", "[probe]") {
    const probe::Order order{probe::Order::Mode::call,
                             {{Value::Kind::integer, "-5"}, {Value::Kind::string, "a\tb"}},
                             "go"};
    CHECK(order.as_file().content == "cl3 s676f i-5 s610962 ");
}

TEST_CASE("Events are read from the wire form, and other lines are passed over", "[probe]") {
    const std::vector<probe::Event> events =
        probe::read_events("vl2 b1 s610a62 \n\nready\nel0 \nel1 s676f \nrl2 s676f n \nvl2 i1 ");
    REQUIRE(events.size() == 3);
    CHECK(events[0].values ==
          std::vector<Value>{{Value::Kind::boolean, "1"}, {Value::Kind::string, "a\nb"}});
    CHECK(events[1].kind == probe::Event::Kind::entered);
    CHECK(events[1].subprogram == "go");
    CHECK(events[1].values.empty());
    CHECK(events[2].values == std::vector<Value>(1));
}

}  // namespace grader::test
