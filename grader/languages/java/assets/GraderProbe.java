package grader;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * Reads and sets a program's variables. See grader/program/probe/signals.hpp for orders and
 * events.
 */
public final class GraderProbe {
    private static final int MOST_EVENTS = 4000;
    private static FileOutputStream channel;
    private static String[] order;
    private static String last;
    private static boolean holding;
    private static boolean wasSet;
    private static int events;

    /** Reports the values if they have changed. True if the caller is to set them. */
    public static boolean Look(Object... values) {
        readOrder();
        StringBuilder seen = new StringBuilder();
        for (Object value : values) {
            seen.append(encode(value));
        }
        char mode = order[0].charAt(0);
        holding = mode == 'a' && (holding || (last != null && !last.contentEquals(seen)));
        boolean once = last == null || (mode == 's' && !wasSet);
        wasSet = mode == 's';
        boolean set = order.length > 2 && (mode == 'h' || mode == 'c' || holding || once);
        if (set) {
            seen.setLength(0);
            for (int i = 2; i < order.length; i++) {
                seen.append(order[i]).append(' ');
            }
        }
        if (last == null || !last.contentEquals(seen)) {
            last = seen.toString();
            tell("vl" + values.length + " " + last);
        }
        return set;
    }

    /** What a slot is to be set to, in the type that it has. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    public static <T> T Value(int slot, T old) {
        String text = textOf(order[slot + 2]);
        Object value = old;
        if (old instanceof Number) {
            value = GraderWire.scalar('i', text, old.getClass().getSimpleName().toLowerCase());
        } else if (old instanceof Boolean) {
            value = text.equals("1");
        } else if (old instanceof Character) {
            value = text.charAt(0);
        } else if (old instanceof Enum) {
            value = Enum.valueOf(((Enum) old).getDeclaringClass(), text);
        } else if (old instanceof String || old == null) {
            // Beginners compare strings with ==, which works on literals.
            value = text.intern();
        }
        return value == null ? old : (T) value;
    }

    /** In a run that is for calls: waits until the grader asks for the next. */
    public static boolean Asked() {
        readOrder();
        if (!order[0].startsWith("c")) {
            return false;
        }
        System.out.flush();
        try {
            if (System.in.read() < 0) {
                Runtime.getRuntime().halt(0);
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        last = null;
        events = 0;
        return true;
    }

    public static boolean Wants(String name) { return textOf(order[1]).equals(name); }

    public static void Entered(String name) { tell("el1 " + encode(name)); }

    public static <T> T Gives(String name, T value) {
        tell("rl2 " + encode(name) + encode(value));
        return value;
    }

    private static String encode(Object value) {
        boolean whole =
            value instanceof Number && !(value instanceof Double || value instanceof Float);
        if (value == null || whole || value instanceof Boolean) {
            return GraderWire.written(value);
        }
        boolean plain = value instanceof Number || value instanceof String
            || value instanceof Character || value instanceof Enum;
        return GraderWire.written(plain ? value.toString() : "object");
    }

    private static String textOf(String word) {
        return word.startsWith("s") ? GraderWire.text(word.substring(1)) : word.substring(1);
    }

    private static void readOrder() {
        try (FileInputStream file = new FileInputStream("../grader-order")) {
            order = new String(file.readAllBytes(), "UTF-8").split(" ");
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void tell(String line) {
        try {
            if (channel == null) {
                channel = new FileOutputStream("/proc/self/fd/3", true);
            }
            if (++events <= MOST_EVENTS) {
                channel.write(line.concat("\n").getBytes("UTF-8"));
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
