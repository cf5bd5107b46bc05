#nullable enable

using System;
using System.Globalization;
using System.IO;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Xml;

namespace Prowl
{
    /// <summary>
    /// Wraps the base library's JSON writer, which has an XML interface. Empty strings and lists, false flags and null
    /// numbers are left out.
    /// </summary>
    internal sealed class JsonWriter
    {
        /// <summary>The name to pass when writing an element of a list.</summary>
        public const string Item = "item";

        private readonly XmlDictionaryWriter xml;

        private JsonWriter(XmlDictionaryWriter xml) => this.xml = xml;

        public static byte[] Write<T>(T value, Action<JsonWriter, T> writeFields)
        {
            using var bytes = new MemoryStream();
            using (XmlDictionaryWriter xml = JsonReaderWriterFactory.CreateJsonWriter(bytes, Encoding.UTF8, false))
            {
                new JsonWriter(xml).Object("root", value, writeFields);
            }
            return bytes.ToArray();
        }

        public void Text(string name, string? value)
        {
            if (!string.IsNullOrEmpty(value)) xml.WriteElementString(name, value);
        }

        public void Flag(string name, bool value)
        {
            if (value) Scalar(name, "boolean", "true");
        }

        public void Number(string name, double? value)
        {
            if (value.HasValue) Scalar(name, "number", value.Value.ToString("R", CultureInfo.InvariantCulture));
        }

        public void Integer(string name, long value) =>
            Scalar(name, "number", value.ToString(CultureInfo.InvariantCulture));

        /// <summary>In a patch, this removes the field.</summary>
        public void Null(string name)
        {
            Open(name, "null");
            xml.WriteEndElement();
        }

        public void Vector(string name, in Vector value)
        {
            Open(name, "object");
            if (value.X != 0) Number("x", value.X);
            if (value.Y != 0) Number("y", value.Y);
            if (value.Z != 0) Number("z", value.Z);
            xml.WriteEndElement();
        }

        public void Object<T>(string name, T value, Action<JsonWriter, T> writeFields)
        {
            Open(name, "object");
            writeFields(this, value);
            xml.WriteEndElement();
        }

        public void List<T>(string name, T[] items, Action<JsonWriter, T> writeItem)
        {
            if (items.Length == 0) return;
            Open(name, "array");
            foreach (T item in items) writeItem(this, item);
            xml.WriteEndElement();
        }

        /// <summary>Copies the node that the reader is on, and moves the reader past it.</summary>
        public void Copy(XmlReader reader) => xml.WriteNode(reader, true);

        private void Open(string name, string type)
        {
            xml.WriteStartElement(name);
            xml.WriteAttributeString("type", type);
        }

        private void Scalar(string name, string type, string text)
        {
            Open(name, type);
            xml.WriteString(text);
            xml.WriteEndElement();
        }
    }
}
