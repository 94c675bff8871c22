namespace GraderCalls
{
// Inside the namespace, so that a program's own `List` or `Queue` cannot hide these.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

// Reads and writes values in the words of grader/languages/call/value.hpp.
static class Wire
{
    // An object of one of these classes is kept, and is sent as its place among those held.
    public static readonly List<Type> OwnClasses = new List<Type>();
    static readonly List<object> Held = new List<object>();
    static readonly CultureInfo Plain = CultureInfo.InvariantCulture;

    // The call cannot be made, which may be no fault of the program's.
    public class Unable : Exception
    {
        public Unable(string reason) : base(reason) { }
    }

    [DllImport("libc.so.6")]
    static extern IntPtr write(int descriptor, byte[] bytes, IntPtr count);

    public static void Send(string line)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(line + "\n");
        write(3, bytes, (IntPtr)bytes.Length);
    }

    public static bool IsReal(Type type)
    {
        return type == typeof(double) || type == typeof(float) || type == typeof(decimal);
    }

    public static object Read(Queue<string> words, Type type)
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
        else if (kind == 'o')
        {
            value = Held[int.Parse(Text(rest).Split(' ')[0])];
        }
        else if (kind == 's' && type.IsEnum)
        {
            value = Enum.GetValues(type).Cast<object>().FirstOrDefault(
                one => one.ToString().Equals(Text(rest), StringComparison.OrdinalIgnoreCase));
        }
        else if (kind == 'b')
        {
            value = rest == "1";
        }
        else if (kind == 's')
        {
            string text = Text(rest);
            value = type == typeof(char) && text.Length == 1 ? (object)text[0] : text;
        }
        else if (IsReal(type) || (kind == 'i' && type.IsPrimitive && type != typeof(char)))
        {
            value = Number(rest, type);
        }
        else if (type == typeof(object))
        {
            value = Number(rest, kind == 'i' ? typeof(int) : typeof(double));
        }
        if (!type.IsInstanceOfType(value))
        {
            throw new Unable("its parameters have other types");
        }
        return value;
    }

    static string Text(string digits)
    {
        return Encoding.UTF8.GetString(Enumerable.Range(0, digits.Length / 2)
            .Select(at => Convert.ToByte(digits.Substring(2 * at, 2), 16)).ToArray());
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

    public static string Written(object value)
    {
        if (value == null)
        {
            return "n ";
        }
        if (value is bool)
        {
            return (bool)value ? "b1 " : "b0 ";
        }
        if (value is string || value is char || value is StringBuilder || value is Enum)
        {
            return Word('s', value.ToString());
        }
        Type type = value.GetType();
        if (OwnClasses.Contains(type))
        {
            if (!Held.Exists(one => one == value))
            {
                Held.Add(value);
            }
            return Word('o', Held.FindIndex(one => one == value) + " " + type.Name);
        }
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
