package grader;

import grader.GraderWire.Unable;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes and uses a program's objects, as grader/languages/call/objects.hpp says. */
public final class GraderObjects {
    private static final String FOLDER = "../grader/";
    private static final List<Class<?>> CLASSES = GraderWire.ownClasses;

    public static void main(String[] unused) throws Exception {
        findClasses("");
        PrintStream channel = new PrintStream(new FileOutputStream("/proc/self/fd/3", true), true);
        FileInputStream requests = new FileInputStream(FileDescriptor.in);
        byte[] line = new byte[1 << 13];
        for (int size = requests.read(line); size > 0; size = requests.read(line)) {
            String reply;
            try {
                reply = "=" + GraderWire.written(obey(new String(line, 0, size).trim().split(" ")));
            } catch (Unable reason) {
                reply = "?" + GraderWire.written(List.of(reason.getMessage()));
            } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
                Throwable error = wrapper.getCause();
                reply = "!"
                    + GraderWire.written(
                        List.of(lineage(error.getClass()), GraderLauncher.reportOf(error)));
            }
            System.out.flush();
            channel.print(reply + "\n");
        }
    }

    private static void findClasses(String folder) throws Exception {
        String[] entries = new File(FOLDER + folder).list();
        Arrays.sort(entries);
        for (String entry : entries) {
            if (new File(FOLDER + folder + entry).isDirectory() && !entry.equals("grader")) {
                findClasses(folder + entry + "/");
            } else if (entry.endsWith(".class") && !entry.equals("GraderNeeds.class")) {
                String name = (folder + entry.substring(0, entry.length() - 6)).replace('/', '.');
                Class<?> type = Class.forName(name, false, GraderObjects.class.getClassLoader());
                if (!type.isAnonymousClass() && !type.isEnum()) {
                    CLASSES.add(type);
                }
            }
        }
    }

    private static List<String> lineage(Class<?> first) {
        List<String> names = new ArrayList<>();
        for (Class<?> type = first; type != null; type = type.getSuperclass()) {
            names.add(type.getSimpleName());
            for (Class<?> promised : type.getInterfaces()) {
                names.addAll(lineage(promised));
            }
        }
        return names;
    }

    /** The same order on every run: a class's own first, and whole numbers before fractions. */
    private static List<Executable> membersOf(Class<?> type, boolean withConstructors) {
        Map<String, Executable> own = new TreeMap<>();
        List<Executable> declared = new ArrayList<>(Arrays.asList(type.getDeclaredMethods()));
        if (withConstructors) {
            declared.addAll(Arrays.asList(type.getDeclaredConstructors()));
        }
        for (Executable member : declared) {
            if (!member.isSynthetic()) {
                String types = Arrays.toString(member.getParameterTypes());
                own.put(
                    member.getName() + types.replace("double", "~").replace("float", "~~"), member);
            }
        }
        List<Executable> members = new ArrayList<>(own.values());
        List<Class<?>> parents = new ArrayList<>(Arrays.asList(type.getInterfaces()));
        parents.add(0, type.getSuperclass());
        for (Class<?> parent : parents) {
            if (CLASSES.contains(parent)) {
                members.addAll(membersOf(parent, false));
            }
        }
        return members;
    }

    /** An inner class's constructor takes an object of the outer class first. */
    private static int unwritten(Executable member) {
        Class<?> type = member.getDeclaringClass();
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        return isInner && member instanceof Constructor ? 1 : 0;
    }

    private static List<Object> described(Class<?> type) {
        List<Object> members = new ArrayList<>();
        for (Executable member : membersOf(type, true)) {
            List<String> names = new ArrayList<>();
            for (Parameter parameter : member.getParameters()) {
                names.add(parameter.getName());
            }
            names = names.subList(unwritten(member), names.size());
            String letters = (member instanceof Method ? "m" : "c")
                + (Modifier.isStatic(member.getModifiers()) ? "s" : "")
                + (Modifier.isPrivate(member.getModifiers()) ? "h" : "");
            members.add(List.of(letters, member.getName(), names, names.size(), names.size()));
        }
        List<String> lineage = lineage(type);
        return List.of(type.getSimpleName(), lineage.subList(1, lineage.size()), members);
    }

    private static Map<String, Field> fieldsOf(Class<?> first, boolean wantsStatic) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (Class<?> type = first; CLASSES.contains(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.isSynthetic()
                    && Modifier.isStatic(field.getModifiers()) == wantsStatic) {
                    field.setAccessible(true);
                    // A parent's field may be hidden by one of the same name.
                    String name = field.getName();
                    fields.put(fields.containsKey(name) ? "_" + name : name, field);
                }
            }
        }
        return fields;
    }

    private static List<Object> obey(String[] line) throws Exception {
        Iterator<String> words = Arrays.asList(line).listIterator(1);
        Object verb = GraderWire.read(words, String.class);
        if (verb.equals("classes")) {
            List<Object> classes = new ArrayList<>();
            for (Class<?> type : CLASSES) {
                classes.add(described(type));
            }
            return List.of(classes, "");
        }
        Object target = GraderWire.read(words, Object.class);
        Class<?> type = target.getClass();
        for (Class<?> one : CLASSES) {
            type = one.getSimpleName().equals(target) ? one : type;
        }
        Object self = target instanceof String ? null : target;
        if (verb.equals("fields")) {
            Map<String, Object> values = new LinkedHashMap<>();
            for (Map.Entry<String, Field> field : fieldsOf(type, self == null).entrySet()) {
                values.put(field.getKey(), field.getValue().get(self));
            }
            return List.of(values);
        }
        Object name = GraderWire.read(words, String.class);
        if (verb.equals("set")) {
            Field field = fieldsOf(type, self == null).get(name);
            try {
                field.set(self, GraderWire.read(words, field.getGenericType()));
            } catch (IllegalAccessException constant) {
                throw new Unable("`" + name + "` cannot be set");
            }
            return Arrays.asList((Object) null);
        }
        Unable failure = new Unable("its parameters have other types");
        int count = Integer.parseInt(line[0].substring(1)) - 3;
        for (Executable member : membersOf(type, true)) {
            if ((member instanceof Method ? member.getName() : "").equals(name)
                && member.getParameterCount() == count + unwritten(member)) {
                try {
                    return invoke(member, self, Arrays.asList(line).listIterator(4));
                } catch (Unable unfit) {
                    failure = unfit;
                }
            }
        }
        throw failure;
    }

    private static List<Object> invoke(Executable member, Object self, Iterator<String> words)
        throws Exception {
        Parameter[] parameters = member.getParameters();
        Object[] arguments = new Object[parameters.length];
        for (int at = unwritten(member); at < arguments.length; at++) {
            arguments[at] = GraderWire.read(words, parameters[at].getParameterizedType());
        }
        List<Object> values = new ArrayList<>(Arrays.asList(arguments));
        values.subList(0, unwritten(member)).clear();
        member.setAccessible(true);
        try {
            if (unwritten(member) == 1) {
                Constructor<?> outer = parameters[0].getType().getDeclaredConstructor();
                outer.setAccessible(true);
                arguments[0] = outer.newInstance();
            }
            values.add(0,
                member instanceof Method ? ((Method) member).invoke(self, arguments)
                                         : ((Constructor<?>) member).newInstance(arguments));
        } catch (InstantiationException | NoSuchMethodException unmade) {
            throw new Unable("its class is abstract, or lies inside another");
        }
        return values;
    }
}
