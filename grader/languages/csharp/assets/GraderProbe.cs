using System;
using System.Runtime.InteropServices;
using System.Text;

/// <summary>
/// Reads and sets a program's variables. See grader/program/probe/signals.hpp for orders and events.
/// It goes straight to the C library, since Mono's file classes are slow to start.
/// </summary>
public static class GraderProbe
{
    const int MostEvents = 4000;
    static readonly byte[] buffer = new byte[8192];
    static readonly int orderFile = open("../grader-order", 0);
    static char mode;
    static string[] order;
    static string last;
    static bool holding;
    static bool wasSet;
    static int events;

    [DllImport("libc")] static extern int open(string path, int flags);
    [DllImport("libc")] static extern long read(int file, byte[] bytes, long count);
    [DllImport("libc")] static extern long pread(int file, byte[] bytes, long count, long offset);
    [DllImport("libc")] static extern long write(int file, byte[] bytes, long count);

    /// <summary>Reports the values if they have changed. True if the caller is to set them.</summary>
    public static bool Look(params object[] values)
    {
        ReadOrder();
        string seen = string.Join(" ", Array.ConvertAll(values, Encode));
        holding = mode == 'a' && (holding || (last != null && last != seen));
        bool once = last == null || (mode == 's' && !wasSet);
        wasSet = mode == 's';
        bool set = order.Length > 2 && (mode == 'h' || mode == 'c' || holding || once);
        if (set)
        {
            seen = string.Join(" ", order, 2, order.Length - 2);
        }
        if (last != seen)
        {
            last = seen;
            Tell("v", seen);
        }
        return set;
    }

    /// <summary>What a slot is to be set to, in the type that it has.</summary>
    public static T Value<T>(int slot, T old)
    {
        string text = TextOf(order[slot + 2]);
        if (old is bool)
        {
            return (T)(object)(text == "1");
        }
        if (old is Enum)
        {
            return (T)Enum.Parse(typeof(T), text);
        }
        return old is IConvertible ? (T)Convert.ChangeType(text, typeof(T)) : old;
    }

    /// <summary>In a run that is for calls: waits until the grader asks for the next.</summary>
    public static bool Asked()
    {
        ReadOrder();
        if (mode != 'c')
        {
            return false;
        }
        Console.Out.Flush();
        if (read(0, buffer, buffer.Length) <= 0)
        {
            Environment.Exit(0);
        }
        last = null;
        events = 0;
        return true;
    }

    public static bool Wants(string name)
    {
        return TextOf(order[1]) == name;
    }

    public static void Entered(string name)
    {
        Tell("e", Encode(name));
    }

    public static T Gives<T>(string name, T value)
    {
        Tell("r", Encode(name) + " " + Encode(value));
        return value;
    }

    static string Encode(object value)
    {
        if (value == null)
        {
            return "n";
        }
        if (value is bool)
        {
            return (bool)value ? "b1" : "b0";
        }
        bool whole = value is int || value is long || value is short || value is byte;
        string text = value is IConvertible ? value.ToString() : "object";
        string digits = BitConverter.ToString(Encoding.UTF8.GetBytes(text)).Replace("-", "");
        return whole ? "i" + text : "s" + digits.ToLowerInvariant();
    }

    static string TextOf(string word)
    {
        byte[] bytes = new byte[word.Length / 2];
        for (int at = 0; at < bytes.Length && word[0] == 's'; at++)
        {
            bytes[at] = Convert.ToByte(word.Substring(2 * at + 1, 2), 16);
        }
        return word[0] == 's' ? Encoding.UTF8.GetString(bytes) : word.Substring(1);
    }

    static void ReadOrder()
    {
        int size = (int)pread(orderFile, buffer, buffer.Length, 0);
        order = Encoding.UTF8.GetString(buffer, 0, size).TrimEnd(' ').Split(' ');
        mode = order[0][0];
    }

    static void Tell(string kind, string words)
    {
        if (++events <= MostEvents)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(
                kind + "l" + words.Split(' ').Length + " " + words + " \n");
            write(3, bytes, bytes.Length);
        }
    }
}
