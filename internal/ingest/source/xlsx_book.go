package source

import (
	"cmp"
	"encoding/xml"
	"io"
	"path"
	"strconv"

	"interlock/domain"
)

// maxOutlineBytes bounds each of the parts that list sheets and styles, which are held in memory.
const maxOutlineBytes = 64 << 20

// workbook is what is needed to read the cells of an xlsx file (ECMA-376).
type workbook struct {
	archive workbookArchive
	sheets  []*worksheet
	texts   sharedTexts
	// formats go by a cell's style.
	formats  []*numberFormat
	from1904 bool
	// uncomputed says that the writer left the formulas for a spreadsheet to compute.
	uncomputed bool
	// likeXlsxWriter says that the workbook claims to be from the build of Excel 2007 that XlsxWriter imitates.
	likeXlsxWriter bool
}

type worksheet struct {
	name, path string
	hidden     bool
	// merges are in the order of their top rows.
	merges []cellRange
}

// relatedPart is a part that another refers to. Its role is a word such as worksheet or styles.
type relatedPart struct{ role, path string }

func openWorkbook(input io.ReaderAt, size int64) (*workbook, error) {
	archive, err := openWorkbookArchive(input, size)
	if err != nil {
		return nil, err
	}
	b := &workbook{archive: archive}
	top, err := b.partsRelatedTo("")
	if err != nil {
		return nil, err
	}
	main := partWithRole(top, "officeDocument", "xl/workbook.xml")
	if path.Ext(main) != ".xml" || archive[main] == nil {
		return nil, errOtherArchive
	}
	related, err := b.partsRelatedTo(main)
	if err != nil {
		return nil, err
	}
	if err := b.readSheetList(main, related); err != nil {
		return nil, err
	} else if b.sheets == nil {
		return nil, errOtherArchive
	}
	if styles := partWithRole(related, "styles", "xl/styles.xml"); archive[styles] != nil {
		err = b.readFormats(styles)
	}
	if texts := partWithRole(related, "sharedStrings", "xl/sharedstrings.xml"); archive[texts] != nil && err == nil {
		err = b.texts.read(archive, texts)
	}
	if err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

func (b *workbook) close() { b.texts.memory.Close() }

var errOtherArchive = domain.Invalid("this is not an xlsx workbook, but another zipped file such as .ods, .xlsb or .numbers: save it as .xlsx")

func (b *workbook) eachInOutline(path string, use func(xml.StartElement)) error {
	if file := b.archive[path]; file != nil && file.UncompressedSize64 > maxOutlineBytes {
		return domain.Errorf(domain.CodeLimitExceeded, "%s unzips to more than %d MB: save the sheet as CSV", path, maxOutlineBytes>>20)
	}
	return b.archive.each(path, func(_ *workbookXML, tag xml.StartElement) error {
		use(tag)
		return nil
	})
}

// partsRelatedTo gives, by their ids, the parts that one refers to. The archive itself is "".
func (b *workbook) partsRelatedTo(owner string) (map[string]relatedPart, error) {
	folder, name := path.Split(owner)
	list, related := folder+"_rels/"+name+".rels", map[string]relatedPart{}
	if b.archive[list] == nil {
		return related, nil
	}
	return related, b.eachInOutline(list, func(tag xml.StartElement) {
		target := xmlAttribute(tag, "Target")
		if !path.IsAbs(target) {
			target = path.Join(folder, target)
		}
		related[xmlAttribute(tag, "Id")] = relatedPart{path.Base(xmlAttribute(tag, "Type")), workbookPath(target)}
	})
}

// partWithRole gives the usual path for a part that is not listed: without its styles, a date would pass for a number.
func partWithRole(related map[string]relatedPart, role, usual string) string {
	for _, part := range related {
		if part.role == role {
			return part.path
		}
	}
	return usual
}

func (b *workbook) readSheetList(main string, related map[string]relatedPart) error {
	listed := map[string]bool{}
	return b.eachInOutline(main, func(tag xml.StartElement) {
		isSet := func(name string) bool { return xmlAttribute(tag, name) == "1" || xmlAttribute(tag, name) == "true" }
		switch tag.Name.Local {
		case "workbookPr":
			b.from1904 = b.from1904 || isSet("date1904") // an extension has an element of the same name
		case "fileVersion":
			b.likeXlsxWriter = xmlAttribute(tag, "rupBuild") == "4505"
		case "calcPr":
			b.uncomputed = isSet("fullCalcOnLoad")
		case "sheet":
			if part := related[xmlAttribute(tag, "id")]; part.role == "worksheet" && !listed[part.path] {
				hidden := cmp.Or(xmlAttribute(tag, "state"), "visible") != "visible"
				b.sheets, listed[part.path] = append(b.sheets, &worksheet{name: xmlAttribute(tag, "name"), path: part.path, hidden: hidden}), true
			}
		}
	})
}

func (b *workbook) readFormats(styles string) error {
	byID, list := map[int]*numberFormat{}, ""
	return b.eachInOutline(styles, func(tag xml.StartElement) {
		id, _ := strconv.Atoi(xmlAttribute(tag, "numFmtId"))
		switch name := tag.Name.Local; {
		case name == "numFmts", name == "cellStyleXfs", name == "cellXfs", name == "dxfs":
			list = name
		case name == "numFmt" && list == "numFmts":
			byID[id] = new(parseNumberFormat(xmlAttribute(tag, "formatCode")))
		case name == "xf" && list == "cellXfs":
			if byID[id] == nil {
				byID[id] = new(parseNumberFormat(builtInFormat(id)))
			}
			b.formats = append(b.formats, byID[id])
		}
	})
}
