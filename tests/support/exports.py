"""Exports as bytes, made in this process."""

from examsmith.lms.canvas import canvas_export
from examsmith.lms.moodle import moodle_export
from examsmith.lms.moodle_backup import backup_export


def moodle_xml(layout, papers, *arguments, **options):
    return moodle_export(layout, papers, {}, *arguments, **options).done()


def moodle_backup(layout, papers, *arguments, **options):
    return backup_export(layout, papers, {}, *arguments, **options).done()


def canvas_zip(layout, papers, *arguments, **options):
    return canvas_export(layout, papers, {}, *arguments, **options).done()
