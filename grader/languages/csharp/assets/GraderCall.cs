namespace GraderCalls
{
// Inside the namespace, so that a program's own `List` or `File` cannot hide these.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;

// Calls one method of a program. Arguments: CLASS METHOD (CLASS FIELD)...
// Values are in the words of grader/languages/call/value.hpp.
static class Harness
{
    const BindingFlags AnyMember = BindingFlags.Public | BindingFlags.NonPublic |
        BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;
    static readonly CultureInfo Plain = CultureInfo.InvariantCulture;

    // The call cannot be made, which may be no fault of the program's.
    class Unable : Exception
    {
        public Unable(string reason) : base(reason) { }
    }

    [DllImport("libc.so.6")]
    static extern IntPtr write(int descriptor, byte[] bytes, IntPtr count);

    static void Send(string line)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(line + "\n");
        write(3, bytes, (IntPtr)bytes.Length);
    }

    static void Main(string[] names)
    {
        Send("ready");
        foreach (string line in File.ReadAllLines("../grader/calls.txt"))
        {
            try
            {
                Send("=" + Written(CallAnyOverload(names, line.Split(' '))));
            }
            catch (Unable reason)
            {
                Send("?" + Written(reason.Message));
            }
        }
    }

    // A local function has become a method, so its class may not be the one named.
    static IEnumerable<MemberInfo> Members(string owner, string name)
    {
        return typeof(Harness).Assembly.GetTypes()
            .Where(type => type.Namespace != "GraderCalls")
            .OrderBy(type => type.Name != owner)
            .SelectMany(type => type.GetMember(name, AnyMember));
    }

    static bool IsReal(Type type)
    {
        return type == typeof(double) || type == typeof(float) || type == typeof(decimal);
    }

    static object CallAnyOverload(string[] names, string[] line)
    {
        var failure = new Unable("it is not a plain method");
        int count = int.Parse(line[0].Substring(1));
        foreach (MethodInfo method in Members(names[0], names[1]).OfType<MethodInfo>()
                     .Where(one => !one.ContainsGenericParameters &&
                                   one.GetParameters().Length >= count &&
                                   one.GetParameters().Skip(count).All(p => p.IsOptional))
                     .OrderBy(one => one.GetParameters().Count(p => IsReal(p.ParameterType))))
        {
            try
            {
                return Call(method, count, names, new Queue<string>(line.Skip(1)));
            }
            catch (Unable unfit)
            {
                failure = unfit;
            }
        }
        throw failure;
    }

    static object Call(MethodInfo method, int count, string[] names, Queue<string> words)
    {
        object[] arguments = method.GetParameters()
            .Select(p => p.Position < count ? Read(words, p.ParameterType) : p.DefaultValue)
            .ToArray();
        object instance = method.IsStatic ? null : Made(method.DeclaringType);
        words.Dequeue();
        for (int at = 2; at < names.Length; at += 2)
        {
            FieldInfo field = Members(names[at], names[at + 1]).OfType<FieldInfo>().FirstOrDefault();
            if (field == null || field.IsLiteral ||
                !(field.IsStatic || field.DeclaringType.IsInstanceOfType(instance)))
            {
                throw new Unable("`" + names[at + 1] + "` cannot be set");
            }
            // Else its initialiser could run later, and undo the setting.
            System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(
                field.DeclaringType.TypeHandle);
            field.SetValue(instance, Read(words, field.FieldType));
        }
        return method.Invoke(instance, arguments);
    }

    static object Made(Type type)
    {
        try
        {
            return Activator.CreateInstance(type, true);
        }
        catch (MemberAccessException)
        {
            throw new Unable("making a `" + type.Name + "` needs more than its name");
        }
    }

    static object Read(Queue<string> words, Type type)
    {
        string word = words.Dequeue();
        char kind = word[0];
        string rest = word.Substring(1);
        type = type.IsByRef ? type.GetElementType() : type;
        object value = null;
        if (kind == 'l' || kind == 't')
        {
            value = ReadItems(words, int.Parse(rest), type);
        }
        else if (kind == 'n' && !type.IsValueType)
        {
            return null;
        }
        else if (kind == 'b')
        {
            value = rest == "1";
        }
        else if (kind == 's')
        {
            string text = Encoding.UTF8.GetString(Enumerable.Range(0, rest.Length / 2)
                .Select(at => Convert.ToByte(rest.Substring(2 * at, 2), 16)).ToArray());
            value = type == typeof(char) && text.Length == 1 ? (object)text[0] : text;
        }
        else if (IsReal(type) || (kind == 'i' && type.IsPrimitive && type != typeof(char)))
        {
            value = Number(rest, type);
        }
        if (!type.IsInstanceOfType(value))
        {
            throw new Unable("its parameters have other types");
        }
        return value;
    }

    static object Number(string digits, Type type)
    {
        try
        {
            return Convert.ChangeType(digits, type, Plain);
        }
        catch (Exception unfit) when (unfit is FormatException || unfit is OverflowException)
        {
            return null;
        }
    }

    static object ReadItems(Queue<string> words, int count, Type type)
    {
        Type item = type.IsArray ? type.GetElementType() : type.GetGenericArguments().FirstOrDefault();
        if (item == null)
        {
            return null;
        }
        Array items = Array.CreateInstance(item, count);
        for (int index = 0; index < count; index++)
        {
            items.SetValue(Read(words, item), index);
        }
        return type.IsArray
            ? items
            : Activator.CreateInstance(typeof(List<>).MakeGenericType(item), new object[] { items });
    }

    static string Word(char kind, string text)
    {
        return kind + BitConverter.ToString(Encoding.UTF8.GetBytes(text)).Replace("-", "") + " ";
    }

    static string Written(object value)
    {
        if (value == null)
        {
            return "n ";
        }
        if (value is bool)
        {
            return (bool)value ? "b1 " : "b0 ";
        }
        if (value is string || value is char || value is StringBuilder)
        {
            return Word('s', value.ToString());
        }
        Type type = value.GetType();
        if (type.IsPrimitive || value is decimal || type.Name == "BigInteger")
        {
            return (IsReal(type) ? "r" : "i") + Convert.ToString(value, Plain) + " ";
        }
        if (!(value is IEnumerable))
        {
            return Word('o', "a " + type.Name);
        }
        var map = value as IDictionary;
        string[] items = map == null
            ? ((IEnumerable)value).Cast<object>().Select(Written).ToArray()
            : map.Keys.Cast<object>().Select(key => Written(new[] { key, map[key] })).ToArray();
        string kind = map != null ? "m" : type.Name.Contains("Set") ? "e" : "l";
        return kind + items.Length + " " + string.Concat(items);
    }
}
}
