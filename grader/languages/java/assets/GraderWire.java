package grader;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
return (real ? "r" : "i") + value + " ";
}
if (value instanceof CharSequence || value instanceof Character) {
    return word('s', value.toString());
}
List<Object> items = new ArrayList<>();
if (value instanceof Collection) {
    items.addAll((Collection<?>) value);
} else if (value instanceof Map) {
    ((Map<?, ?>) value).forEach((key, item) -> items.add(Arrays.asList(key, item)));
} else if (value.getClass().isArray()) {
    while (items.size() < Array.getLength(value)) {
        items.add(Array.get(value, items.size()));
    }
} else {
    return word('o', "a " + value.getClass().getSimpleName());
}
String kind = value instanceof Map ? "m" : value instanceof Set ? "e" : "l";
StringBuilder words = new StringBuilder(kind + items.size() + " ");
for (Object item : items) {
    words.append(written(item));
}
return words.toString();
}
}
