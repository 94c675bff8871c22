package grader;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts the class that the first argument names; reports an uncaught exception on descriptor 3.
 */
public final class GraderLauncher implements Thread.UncaughtExceptionHandler {
    private static final int CALLS_REPORTED = 40;
    private static final int FIRST_WITH_INSTANCE_MAIN = 25;

    /** Given up on a crash, so that there is room to report running out of memory. */
    private static byte[] reserve = new byte[1 << 18];

    public static void main(String[] words) throws Throwable {
        Thread.setDefaultUncaughtExceptionHandler(new GraderLauncher());
        if (System.getenv("GRADER_WARM") != null) {
            GraderReruns.serve(words);
        }
        run(words, ClassLoader.getSystemClassLoader());
    }

    static void run(String[] words, ClassLoader loader) throws Throwable {
        new File("../grader/starting").delete(); // See grader/sandbox/start_token.hpp.
        try {
            start(
                Class.forName(words[0], true, loader), Arrays.copyOfRange(words, 1, words.length));
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            throw wrapper.getCause();
        }
    }

    private static void start(Class<?> program, String[] arguments) throws Exception {
        Method main = mainOf(program);
        boolean isStatic = Modifier.isStatic(main.getModifiers());
        boolean takesArguments = main.getParameterCount() == 1;
        if (!(isStatic && takesArguments)
            && Runtime.version().feature() < FIRST_WITH_INSTANCE_MAIN) {
            throw new UnsupportedOperationException("main is not static, or takes no arguments");
        }
        Object instance = null;
        if (!isStatic) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, takesArguments ? new Object[] {arguments} : new Object[0]);
    }

    private static Method mainOf(Class<?> program) throws NoSuchMethodException {
        for (Class<?> type = program; type != null; type = type.getSuperclass()) {
            for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
                try {
                    return type.getDeclaredMethod("main", parameters);
                } catch (NoSuchMethodException absent) {
                    continue;
                }
            }
        }
        throw new NoSuchMethodException("main");
    }

    static String reportOf(Throwable error) {
        // Which loader holds a class means nothing to a beginner, and differs in a warm JVM.
        String words = error.toString().replaceFirst(" \\(.* of loader .*", "");
        StringBuilder report =
            new StringBuilder(words.substring(0, Math.min(words.length(), 1000)));
        StackTraceElement[] calls = error.getStackTrace();
        for (int i = 0; i < Math.min(calls.length, CALLS_REPORTED); i++) {
            if (calls[i].getClassName().equals(GraderLauncher.class.getName())) {
                break; // In a warm JVM, the calls of abandoned runs lie beyond.
            }
            report.append("\n\tat ").append(calls[i]);
        }
        return report.append("\n").toString();
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        reserve = null;
        System.out.flush();
        try (PrintStream channel =
                 new PrintStream(new FileOutputStream("/proc/self/fd/3", true), false, "UTF-8")) {
            channel.print("\036crash\n" + reportOf(error));
        } catch (IOException unreported) {
            error.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
