"""Exports as bytes, made in this process."""

from examsmith.lms.moodle import moodle_export


def moodle_xml(*arguments, **options):
    return moodle_export(*arguments, **options).done()
