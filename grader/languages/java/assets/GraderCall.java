package grader;

import grader.GraderWire.Unable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Calls one method of a program. Arguments: CLASS METHOD (CLASS FIELD)... */
public final class GraderCall {
    private static final String FOLDER = "../grader/";

    private static List<Object> lastArguments;

    public static void main(String[] names) throws Throwable {
        PrintStream channel = new PrintStream(new FileOutputStream("/proc/self/fd/3", true), true);
        channel.print("ready\n");
        for (String line : Files.readAllLines(Paths.get(FOLDER + "calls.txt"))) {
            try {
                channel.print("=" + GraderWire.written(call(names, line.split(" "))) + "\n");
                if (System.getenv("GRADER_WATCH") != null) {
                    channel.print("=" + GraderWire.written(lastArguments) + "\n");
                }
            } catch (Unable reason) {
                channel.print("?" + GraderWire.written(reason.getMessage()) + "\n");
            } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
                throw wrapper.getCause();
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static Object call(String[] names, String[] line) throws Exception {
        Class<?> owner = classCalled(names[0], "");
        Method[] methods = owner.getDeclaredMethods();
        // Among overloads, the same one on every run, with whole numbers before fractions.
        Arrays.sort(methods, (one, other) -> order(one).compareTo(order(other)));
        Unable failure = new Unable("it is not a plain method");
        for (Method method : methods) {
            if (method.getName().equals(names[1]) && !method.isSynthetic()
                && line[0].equals("l" + method.getParameterCount())) {
                try {
                    return call(method, names, Arrays.asList(line).listIterator(1));
                } catch (Unable unfit) {
                    failure = unfit;
                }
            }
        }
        throw failure;
    }

    private static String order(Method method) {
        return Arrays.toString(method.getParameterTypes()).replaceAll("double|float", "~$0");
    }

    private static Object call(Method method, String[] names, Iterator<String> words)
        throws Exception {
        List<Object> arguments = new ArrayList<>();
        for (Type type : method.getGenericParameterTypes()) {
            arguments.add(GraderWire.read(words, type));
        }
        Object instance =
            Modifier.isStatic(method.getModifiers()) ? null : made(method.getDeclaringClass());
        words.next();
        for (int at = 2; at < names.length; at += 2) {
            try {
                Field field = classCalled(names[at], "").getDeclaredField(names[at + 1]);
                field.setAccessible(true);
                field.set(instance, GraderWire.read(words, field.getGenericType()));
            } catch (ReflectiveOperationException | RuntimeException refused) {
                throw new Unable("`" + names[at + 1] + "` cannot be set");
            }
        }
        method.setAccessible(true);
        lastArguments = arguments;
        return method.invoke(instance, arguments.toArray());
    }

    private static Object made(Class<?> type) throws Exception {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException absent) {
            throw new Unable("making a `" + type.getSimpleName() + "` needs more than its name");
        }
    }

    private static Class<?> classCalled(String name, String folder) throws Exception {
        for (String entry : new File(FOLDER + folder).list()) {
            if (entry.equals(name + ".class") || entry.endsWith("$" + name + ".class")) {
                return Class.forName((folder + entry).replace(".class", "").replace('/', '.'));
            }
            boolean isPackage = new File(FOLDER + folder + entry).isDirectory();
            Class<?> found = isPackage ? classCalled(name, folder + entry + "/") : null;
            if (found != null) {
                return found;
            }
        }
        if (folder.isEmpty()) {
            throw new Unable("its class was not found");
        }
        return null;
    }
}
