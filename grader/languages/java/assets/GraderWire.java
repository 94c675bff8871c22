package grader;

import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Values in the words of grader/languages/call/value.hpp. */
final class GraderWire {
    /** An object of one of these classes is kept, and is sent as its place among those held. */
    static final List<Class<?>> ownClasses = new ArrayList<>();
    private static final List<Object> held = new ArrayList<>();

    /** The call cannot be made, which may be no fault of the program's. */
    static final class Unable extends Exception {
        static final long serialVersionUID = 1;

        Unable(String reason) { super(reason); }
    }

    static Object read(Iterator<String> words, Type type) throws Unable {
        String word = words.next();
        String rest = word.substring(1);
        Type raw =
            type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
        Class<?> wanted = raw instanceof Class ? (Class<?>) raw : Object.class;
        Object value = null;
        try {
            if (word.startsWith("l") || word.startsWith("t")) {
                value = readItems(words, Integer.parseInt(rest), type, wanted);
            } else if (word.startsWith("o")) {
                value = held.get(Integer.parseInt(text(rest).split(" ")[0]));
                value = wanted.isInstance(value) ? value : null;
            } else if (word.startsWith("s") && wanted.isEnum()) {
                for (Object constant : wanted.getEnumConstants()) {
                    boolean isMeant = ((Enum<?>) constant).name().equalsIgnoreCase(text(rest));
                    value = isMeant ? constant : value;
                }
            } else if (word.startsWith("n") && !wanted.isPrimitive()) {
                return null;
            } else {
                value = scalar(word.charAt(0), rest, wanted.getSimpleName().toLowerCase());
            }
        } catch (NumberFormatException tooWide) {
            value = null;
        }
        if (value == null) {
            throw new Unable("its parameters have other types");
        }
        return value;
    }

    private static Object readItems(Iterator<String> words, int count, Type type, Class<?> wanted)
        throws Unable {
        if (wanted.isArray()) {
            Object array = Array.newInstance(wanted.getComponentType(), count);
            for (int index = 0; index < count; index++) {
                Array.set(array, index, read(words, wanted.getComponentType()));
            }
            return array;
        }
        Type item = type instanceof ParameterizedType
            ? ((ParameterizedType) type).getActualTypeArguments()[0]
            : Object.class;
        List<Object> items = new ArrayList<>();
        while (items.size() < count) {
            items.add(read(words, item));
        }
        return wanted.isInstance(items) ? items : null;
    }

    /** Null if the word does not fit the type, which is named in lower case. */
    static Object scalar(char kind, String rest, String type) {
        switch (kind + " " + type) {
        case "b boolean":
        case "b object":
            return rest.equals("1");
        case "i int":
        case "i integer":
        case "i object":
            return Integer.valueOf(rest);
        case "i long":
            return Long.valueOf(rest);
        case "i short":
            return Short.valueOf(rest);
        case "i byte":
            return Byte.valueOf(rest);
        case "i biginteger":
            return new BigInteger(rest);
        case "i bigdecimal":
        case "r bigdecimal":
            return new BigDecimal(rest);
        case "i double":
        case "r double":
        case "r object":
            return Double.valueOf(rest);
        case "i float":
        case "r float":
            return Float.valueOf(rest);
        case "s string":
        case "s object":
            return text(rest);
        case "s char":
        case "s character":
            return text(rest).length() == 1 ? text(rest).charAt(0) : null;
        default:
            return null;
        }
    }

    static String text(String digits) {
        byte[] bytes = new byte[digits.length() / 2];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) Integer.parseInt(digits.substring(2 * at, 2 * at + 2), 16);
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static String word(char kind, String text) {
        StringBuilder word = new StringBuilder().append(kind);
        for (byte part : text.getBytes(StandardCharsets.UTF_8)) {
            word.append(Character.forDigit((part >> 4) & 15, 16));
            word.append(Character.forDigit(part & 15, 16));
        }
        return word.append(' ').toString();
    }

    private static int placeOf(Object value) {
        for (int place = 0; place < held.size(); place++) {
            if (held.get(place) == value) {
                return place;
            }
        }
        held.add(value);
        return held.size() - 1;
    }

    static String written(Object value) {
        if (value == null) {
            return "n ";
        }
        if (value instanceof Optional) {
            return written(((Optional<?>) value).orElse(null));
        }
        if (value instanceof Enum) {
            return word('s', ((Enum<?>) value).name());
        }
        if (ownClasses.contains(value.getClass())) {
            return word('o', placeOf(value) + " " + value.getClass().getSimpleName());
        }
        if (value instanceof Boolean) {
            return (Boolean) value ? "b1 " : "b0 ";
        }
        if (value instanceof Number) {
            boolean real =
                value instanceof Double || value instanceof Float || value instanceof BigDecimal;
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
